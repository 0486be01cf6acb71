import { sumOf } from '../../util/collections.js'
import type { Column } from './corpus.js'

export const K1 = 1.2

/** How rare a term is that `having` of `total` documents hold. Always positive. */
export function rarity(having: number, total: number): number {
  return Math.log(1 + (total - having + 0.5) / (having + 0.5))
}

/** The part of BM25's denominator that depends on the document alone. `b` is how much its length matters. */
export function lengthNorm(length: number, averageLength: number, b = 0.75): number {
  return K1 * (1 - b + (b * length) / (averageLength || 1))
}

export function saturate(count: number, norm: number): number {
  return (count * (K1 + 1)) / (count + norm)
}

/** Chunks have a bounded number of lines, so one typical length, in terms, serves every repository. */
const TYPICAL_CHUNK = 80

export function chunkNorm(length: number): number {
  return lengthNorm(length, TYPICAL_CHUNK, 0.5)
}

/** Values or weights by the name of their signal. An absent one is zero. */
export type Signals<Name extends string> = Partial<Record<Name, number>>

export function weigh<Name extends string>(signals: Signals<Name>, weights: Signals<Name>): number {
  let sum = 0
  for (const name in weights) sum += weights[name]! * (signals[name] ?? 0)
  return sum
}

/** Turns scores into chances that add up to one. */
export function softmax(scores: readonly number[]): number[] {
  const top = largest(scores, -Infinity)
  const raised = scores.map((score) => Math.exp(score - top))
  const total = sumOf(raised)
  return raised.map((value) => value / total)
}

export function largest(values: ArrayLike<number>, least = 0): number {
  let most = least
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!
  return most
}

/** Each value as a share of the largest. */
export function relative(values: readonly number[]): number[] {
  const top = largest(values, Number.EPSILON)
  return values.map((value) => value / top)
}

/** Scores, and the one that counts as 1: the best among the wanted files. */
export interface Scaled {
  values: Column
  scale: number
}

/** A test that repeats the whole task must not flatten the differences between source files, nor tower over them. */
const MOST_RELATIVE = 1.5

export function scaleOf(values: ArrayLike<number>, wanted: ArrayLike<number>, inScope?: Uint8Array): number {
  let scale = Number.EPSILON
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!
    if (value > scale && inScope?.[at] !== 0) scale = wanted[at] ? value : Math.max(scale, value / MOST_RELATIVE)
  }
  return scale
}

/** The file may not be among those that set the scale. */
export function valueIn({ values, scale }: Scaled, file: number): number {
  return Math.min(values[file]! / scale, MOST_RELATIVE)
}
