import { holdersOf } from '../../../code/index/word-holders.js'
import { lacking } from '../../../code/structure/edit.js'
import type { Structures } from '../../../code/structure/store.js'
import { languageOf } from '../../../languages/lookup.js'
import type { NamedFunction } from '../../../syntax/structure/model.js'
import { memoised } from '../../../util/collections.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { SHARED } from './format.js'
import type { RecordedTree } from './recorded-tree.js'

/** A name that more files hold says too little, so only a new use of it counts. */
const MOST_HOLDERS = 25
/** Among the nearest callers any edit counts, since it may take a branch that was not taken before. */
const NEAREST_CALLERS = 12
const MOST_NAMES = 40
const MOST_SEARCHED = 80

/** Finds the tests that may have come to run a function since the recording, by what has changed on the way to it. */
export class Drift {
  constructor(
    private readonly context: ChangeContext,
    private readonly structures: Structures,
    private readonly tree: RecordedTree,
  ) {}

  /** With `SHARED` where the way to it cannot be told. */
  async testsNewlyRunning(path: string, found: NamedFunction): Promise<bigint> {
    const { tree, context } = this
    const [names, searched] = [new Set([calledNameOf(found)]), new Set<string>()]
    let [tests, callers] = [0n, 0]
    for (const name of names) {
      const holders = this.holders(name).filter((each) => languageOf(each) === languageOf(path))
      const isTelling = holders.length <= MOST_HOLDERS && searched.size < MOST_SEARCHED
      for (const file of holders.filter((each) => isTelling || each === path || tree.drifted.has(each))) {
        const isRead = isTelling || file === path
        const [now, then] = [await this.structures.of(file), await tree.structureOf(file)]
        searched.add(file)
        // Code that cannot be compared may use it anywhere.
        if (tree.drifted.has(file) && (!now || !then) && isTelling) tests |= tree.testsThat('loads', file) ?? 0n
        const follow = (next: readonly string[]): void =>
          next.forEach((each) => names.size < MOST_NAMES && names.add(each))
        for (const caller of now?.functions.filter(
          ({ words, key }) => words.includes(name) && (file !== path || key !== found.key),
        ) ?? []) {
          const recorded = then?.functions.filter(({ key }) => key === caller.key) ?? []
          const isNew = caller.name !== name && !recorded.some(({ words }) => words.includes(name))
          if (!isNew && (!isRead || caller.name === name)) continue
          const isNear = callers++ < NEAREST_CALLERS
          const hasChanged = async (): Promise<boolean> =>
            !recorded.some(({ code }) => code === caller.code) ||
            (await this.valuesChangedFor(file)).some((value) => caller.words.includes(value))
          const runners = isNew || (isNear && (await hasChanged())) ? await tree.testsRunning(file, caller.key) : 0n
          tests |= (runners ?? 0n) & (isNew && isRead ? -1n : ~SHARED)
          // A new method may override another, and so be called by code that has not changed.
          if (runners === undefined && caller.isMethod && isRead) tests |= await this.testsOfClass(file, caller)
          follow([calledNameOf(caller)])
        }
        for (const statement of isRead
          ? (now?.statements.filter(({ frameWords }) => frameWords.includes(name)) ?? [])
          : []) {
          const isNew = !then?.statements.some(
            ({ frameWords, specifier }) => specifier === undefined && frameWords.includes(name),
          )
          if (
            statement.kind === 'effect' &&
            isNew &&
            !statement.names.includes(name) &&
            context.roleOf(file) === 'source'
          )
            tests |= tree.testsThat('loads', file) ?? 0n
          if (statement.kind !== 'types') follow(statement.names)
        }
      }
    }
    return tests
  }

  /** The tests that ran another method of its class. They have an object on which the new one may be called. */
  private async testsOfClass(path: string, { key, name }: NamedFunction): Promise<bigint> {
    const owner = key.slice(0, -name.length)
    const others = (await this.tree.structureOf(path))?.functions.filter((other) => other.key.startsWith(owner)) ?? []
    let tests = 0n
    for (const other of others) tests |= (await this.tree.testsRunning(path, other.key)) ?? 0n
    return tests & ~SHARED
  }

  /** The top-level names, in a file and in those that it imports, that stand for something else than they did. */
  private readonly valuesChangedFor = memoised(async (path): Promise<string[]> => {
    const imported = (await this.context.importGraph()).importsOf(path).flatMap(({ targets }) => targets)
    const names: string[] = []
    for (const file of new Set([path, ...imported].filter((each) => this.tree.drifted.has(each)))) {
      const [now, then] = [await this.structures.of(file), await this.tree.structureOf(file)]
      const changed = lacking(
        now?.statements ?? [],
        then?.statements ?? [],
        ({ names: own, frame }) => own.join() + frame,
      )
      names.push(...changed.flatMap(({ kind, names: own }) => (kind === 'types' ? [] : own)))
    }
    return names
  })

  private readonly holders = memoised((name) =>
    [...holdersOf(this.context.index, name)].filter((path) => !this.context.isOnlyTest(path)),
  )
}

/** A constructor, and any method that the language calls by itself, goes by its class. */
function calledNameOf({ name, key, isMethod }: NamedFunction): string {
  return isMethod && /^(?:__\w+__|constructor)$/.test(name) ? key.split('.').at(-2)! : name
}
