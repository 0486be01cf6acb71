import { languageOf, LANGUAGES } from '../../languages/lookup.js'
import type { Language } from '../../languages/shared/language.js'
import type { SymbolFile, SymbolRules } from '../../languages/shared/symbols.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { lineOf, type Mention } from '../../syntax/symbols/model.js'
import { stopIfCancelled } from '../../util/async.js'
import { byText } from '../../util/paths.js'
import type { SourceFile } from '../files/source-file.js'
import type { ImportGraph } from '../graph/import-graph.js'
import type { Links } from '../graph/links.js'
import type { CodeIndex } from '../index/code-index.js'
import type { Progress } from '../index/refresh.js'
import { SymbolStore } from './files/store.js'
import { Hierarchy } from './hierarchy.js'
import { Matcher } from './matching.js'
import { Evaluator } from './types/evaluator.js'
import { treeLookup } from './types/tree-lookup.js'

export interface SymbolInput {
  snapshot: Snapshot
  index: CodeIndex
  imports: ImportGraph
  links: () => Promise<Links>
  onProgress: Progress | undefined
}

/** Shorter work reports no progress. */
const QUIET_MS = 200

/** A server gets to read its input this often, so that it sees a call cancelled. */
const PAUSE_EVERY_MS = 100

/**
 * The symbols of one tree and how they refer to each other. Nothing is built ahead: the index says which files hold a
 * name, and only those, and the ones that their types lead to, are parsed.
 */
export class SymbolGraph {
  readonly store: SymbolStore
  readonly types: Evaluator
  readonly hierarchy: Hierarchy
  readonly matcher: Matcher

  private readonly quietUntil = performance.now() + QUIET_MS

  private constructor(
    readonly input: SymbolInput,
    rules: ReadonlyMap<Language | undefined, SymbolRules>,
  ) {
    this.store = new SymbolStore(input.snapshot, rules, (path) => input.index.typedPathOf(path))
    this.types = new Evaluator(this.store, treeLookup(input.index, input.imports))
    this.hierarchy = new Hierarchy(this.types)
    this.matcher = new Matcher(this.types, this.hierarchy)
  }

  sourceOf(path: string): SourceFile {
    return this.store.sourceOf(path)
  }

  static async open(input: SymbolInput): Promise<SymbolGraph> {
    const rules = new Map<Language | undefined, SymbolRules>()
    for (const language of LANGUAGES)
      if (language.loadSymbolRules && input.imports.sources.has(language.modules!))
        rules.set(language, await language.loadSymbolRules())
    return new SymbolGraph(input, rules)
  }

  /** The files of a language, or of any, in which the word stands alone. Source comes first. */
  filesHolding(word: string, language?: Language, accepts?: (path: string) => boolean): string[] {
    const isWanted = (path: string): boolean =>
      (language ? this.mayUse(path, language) : this.languageOf(path) !== undefined) && accepts?.(path) !== false
    return this.sourceFirst(
      [...this.types.holdersOf(word)].filter((path) => isWanted(path) && this.store.heldIn(path, [word]).length > 0),
    )
  }

  languageOf(path: string): Language | undefined {
    return languageOf(this.store.typedPathOf(path))
  }

  /** Whether a file may use a language's symbols. */
  mayUse(path: string, language: Language): boolean {
    return this.languageOf(path) === language || language.files?.embedding?.test(path) === true
  }

  /** Where the code could not be read, as in a macro, only the text tells. */
  isCall({ path }: SymbolFile, mention: Mention): boolean {
    if (mention.role !== 'unsure') return mention.role === 'call'
    const text = this.sourceOf(path).lines[lineOf(mention) - 1] ?? ''
    return text.includes(`${mention.name}(`) || text.includes(`${mention.name}::<`)
  }

  sourceFirst(paths: readonly string[]): string[] {
    return paths.toSorted((a, b) => this.rankOf(a) - this.rankOf(b) || byText(a, b))
  }

  /** 0 for source, then tests, then all else. */
  rankOf(path: string): number {
    const role = this.input.index.roleOf(path)
    return role === 'source' ? 0 : role === 'test' ? 1 : 2
  }

  /** Does some work for each item, and shows how far it is. The list may grow meanwhile. */
  async forEach<Item>(items: readonly Item[], things: string, work: (item: Item) => void): Promise<void> {
    const { onProgress } = this.input
    const doing = { doing: 'Resolving', things }
    let pauseAt = performance.now() + PAUSE_EVERY_MS
    for (const [done, item] of items.entries()) {
      if (performance.now() > this.quietUntil) onProgress?.(done, items.length, doing)
      await this.store.run(() => work(item))
      if (performance.now() < pauseAt) continue
      await new Promise(setImmediate)
      stopIfCancelled()
      pauseAt = performance.now() + PAUSE_EVERY_MS
    }
    if (performance.now() > this.quietUntil) onProgress?.(items.length, items.length, doing)
  }
}
