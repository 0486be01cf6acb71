export const PRELUDE = `
interface Iterable<T> { __item: T; next(): { value: T } }
type AsyncIterable<T> = Iterable<T>; type Iterator<T> = Iterable<T>; type IterableIterator<T> = Iterable<T>
type Generator<T> = Iterable<T>; type AsyncGenerator<T> = Iterable<T>; type AsyncIterableIterator<T> = Iterable<T>
declare class Array<T> extends Iterable<T> {
  static from<U>(items: Iterable<U>): U[]
  static from<U, V>(items: Iterable<U>, f: (item: U) => V): V[]
  push(...items: T[]): number; unshift(...items: T[]): number; concat(...more: T[][]): T[]
  ${['pop', 'shift', 'at'].map((name) => `${name}(): T`).join('\n')}
  ${['slice', 'splice', 'reverse', 'toReversed'].map((name) => `${name}(): T[]`).join('\n')}
  ${['find', 'findLast'].map((name) => `${name}(f: (item: T) => unknown): T`).join('\n')}
  ${['forEach', 'some', 'every', 'findIndex', 'findLastIndex'].map((name) => `${name}(f: (item: T) => unknown): number`).join('\n')}
  filter(f: (item: T) => unknown): T[]; sort(f?: (a: T, b: T) => number): T[]; toSorted(f?: (a: T, b: T) => number): T[]
  map<U>(f: (item: T) => U): U[]; flatMap<U>(f: (item: T) => U | U[]): U[]
  reduce<U>(f: (sum: U, item: T) => U, start?: U): U
  values(): Iterable<T>; entries(): Iterable<[number, T]>
}
type ReadonlyArray<T> = T[]
declare class Set<T> extends Iterable<T> {
  constructor(items?: Iterable<T>)
  add(item: T): this; values(): Iterable<T>; keys(): Iterable<T>; forEach(f: (item: T) => void): void
}
type ReadonlySet<T> = Set<T>
declare class Map<K, V> extends Iterable<[K, V]> {
  get(key: K): V; set(key: K, value: V): this; forEach(f: (value: V, key: K) => void): void
  keys(): Iterable<K>; values(): Iterable<V>; entries(): Iterable<[K, V]>
}
type ReadonlyMap<K, V> = Map<K, V>
declare class WeakMap<K, V> extends Map<K, V> {}
declare class WeakRef<T> { constructor(target: T); deref(): T }
declare class Promise<T> {
  __awaited: T
  static resolve<U>(value: U | Promise<U>): Promise<U>
  static all<U>(items: Iterable<U | Promise<U>>): Promise<U[]>
  then<U>(f: (value: T) => U | Promise<U>): Promise<U>; catch(): Promise<T>; finally(): Promise<T>
}
type PromiseLike<T> = Promise<T>
declare class Record<K, V> extends (undefined as any) { __item: V; __any: V }
declare class Object {
  static values<V>(table: Record<string, V>): V[]
  static entries<V>(table: Record<string, V>): [string, V][]
  static freeze<T>(value: T): T
  static assign<T, U>(target: T, source: U): T & U
}
${['Partial', 'Required', 'Readonly', 'NonNullable', 'NoInfer', 'Pick', 'Omit', 'Exclude', 'Extract'].map((name) => `type ${name}<T> = T`).join('\n')}
`
