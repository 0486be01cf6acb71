import { isProse } from '../../../code/files/file-kinds.js'
import { Reach } from '../../../code/graph/reach.js'
import { holdersOf } from '../../../code/index/word-holders.js'
import { lacking } from '../../../code/structure/edit.js'
import type { Structures } from '../../../code/structure/store.js'
import { isCode, languageOf } from '../../../languages/lookup.js'
import { Tier } from '../../../languages/shared/links.js'
import type { NamedFunction } from '../../../syntax/structure/model.js'
import { memoised } from '../../../util/collections.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { SHARED } from './format.js'
import type { RecordedTree } from './recorded-tree.js'

/** A name that more files hold says too little, so only a new use of it counts. */
const MOST_HOLDERS = 25
const MOST_METHOD_HOLDERS = 4
/** Among the nearest callers any edit counts, since it may take a branch that was not taken before. */
const NEAREST_CALLERS = 12
const MOST_NAMES = 40
const MOST_SEARCHED = 80

/** A name on the way to the function, and the file that has it. */
interface Step {
  name: string
  path: string
  isMethod: boolean
}

interface Search {
  steps: Map<string, Step>
  files: Set<string>
  callers: number
  tests: bigint
}

/** Finds the tests that may have come to run a function since the recording, by what has changed on the way to it. */
export class Drift {
  constructor(
    private readonly context: ChangeContext,
    private readonly structures: Structures,
    private readonly tree: RecordedTree,
  ) {}

  /** With `SHARED` where the way to it cannot be told. */
  async testsNewlyRunning(path: string, found: NamedFunction): Promise<bigint> {
    const search: Search = { steps: new Map(), files: new Set(), callers: 0, tests: 0n }
    follow(search, stepTo(path, found))
    for (const step of search.steps.values()) {
      const holders = this.holdersOf(step)
      const isTelling =
        holders.length <= (step.isMethod && search.steps.size > 1 ? MOST_METHOD_HOLDERS : MOST_HOLDERS) &&
        search.files.size < MOST_SEARCHED
      for (const file of holders) {
        const isRead = isTelling || file === step.path
        if (isRead || (this.tree.drifted.has(file) && step.path === path))
          await this.searchIn(file, step.name, isRead, search)
      }
    }
    return search.tests
  }

  /** Without `isRead`, only a new use of the name counts. */
  private async searchIn(file: string, name: string, isRead: boolean, search: Search): Promise<void> {
    const { tree } = this
    // A template may name a function too.
    if (!isCode(file)) return void (search.tests |= (tree.testsThat('opens', file) ?? 0n) & ~SHARED)
    const [now, then] = [await this.structures.of(file), await tree.structureOf(file)]
    const loaders = tree.testsThat('loads', file) ?? 0n
    search.files.add(file)
    // Code that cannot be compared may use it anywhere.
    if (tree.drifted.has(file) && (!now || !then) && isRead) search.tests |= loaders
    for (const caller of now?.functions.filter((each) => each.words.includes(name) && each.name !== name) ?? []) {
      const recorded = then?.functions.filter(({ key }) => key === caller.key) ?? []
      const isNew = !recorded.some(({ words }) => words.includes(name))
      if (!isNew && !isRead) continue
      const hasChanged = async (): Promise<boolean> =>
        !recorded.some(({ code }) => code === caller.code) ||
        (await this.valuesChangedFor(file)).some((value) => caller.words.includes(value))
      const runners =
        isNew || (search.callers++ < NEAREST_CALLERS && (await hasChanged()))
          ? await tree.testsRunning(file, caller.key)
          : 0n
      search.tests |= (runners ?? 0n) & (isNew && isRead ? -1n : ~SHARED)
      // A new method may override another, and so be called by code that has not changed.
      if (runners === undefined && caller.isMethod && isRead) search.tests |= await this.testsOfClass(file, caller)
      follow(search, stepTo(file, caller))
    }
    for (const statement of isRead
      ? (now?.statements.filter(({ frameWords }) => frameWords.includes(name)) ?? [])
      : []) {
      if (statement.kind === 'types' || statement.isChecked || statement.names.includes(name)) continue
      const isNew = !then?.statements.some(
        ({ frameWords, specifier }) => specifier === undefined && frameWords.includes(name),
      )
      if (statement.kind === 'effect' && isNew && this.context.roleOf(file) === 'source') search.tests |= loaders
      for (const own of statement.names) follow(search, { name: own, path: file, isMethod: false })
    }
  }

  /** A method may be called from anywhere, and another name only by what depends on its file. */
  private holdersOf({ name, path, isMethod }: Step): string[] {
    const { index, links, isOnlyTest } = this.context
    const mayUse = (file: string): boolean =>
      isCode(file)
        ? languageOf(file) === languageOf(path) &&
          !isOnlyTest(file) &&
          (isMethod || this.dependentsOf(path).has(links.nodeOf(file)!))
        : this.tree.drifted.has(file) && !isProse(file)
    return [...holdersOf(index, name)].filter(mayUse)
  }

  private readonly dependentsOf = memoised((path) =>
    Reach.from(this.context.links, [this.context.links.nodeOf(path)!], [Tier.possible]),
  )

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
}

/** A constructor, and any method that the language calls by itself, goes by its class. */
function stepTo(path: string, { name, key, isMethod }: NamedFunction): Step {
  const isImplicit = isMethod && /^(?:__\w+__|constructor)$/.test(name)
  return { name: isImplicit ? key.split('.').at(-2)! : name, path, isMethod: isMethod && !isImplicit }
}

function follow({ steps }: Search, step: Step): void {
  if (steps.size < MOST_NAMES && !steps.has(step.name)) steps.set(step.name, step)
}
