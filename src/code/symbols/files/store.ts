import { deserialize, serialize } from 'node:v8'
import { languageOf } from '../../../languages/lookup.js'
import type { Language } from '../../../languages/shared/language.js'
import type { Declared, SymbolFile, SymbolRules } from '../../../languages/shared/symbols.js'
import { crc32 } from '../../../repo/cache/checksum.js'
import { readCache, writeCache } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { lineOf } from '../../../syntax/symbols/model.js'
import type { TreeReader } from '../../../syntax/tree-sitter/runtime.js'
import { memoised } from '../../../util/collections.js'
import { linesOf } from '../../../util/lines.js'
import { ParsedFile, parseSymbols, unparsed, type Parse } from './parsed-file.js'
import { trimmed, wordPattern } from './trim.js'

/** A shorter file is parsed whole, which serves every later question. */
const SHORTEST_TRIMMED = 4000

/** A file that one call needs more trimmed parses of is parsed whole. */
const MOST_TRIMMED_PARSES = 3
const MOST_CACHED_PARSES = 8
const CACHE_FOLDERS = 64
const WHOLE = '*'

/** Lookups are synchronous, and loading a grammar is not. This unwinds to `run`, which loads it and starts again. */
class GrammarNeeded extends Error {
  constructor(readonly wasm: string) {
    super(`The grammar ${wasm} is not loaded.`)
  }
}

/** Parses files as they are needed, and caches each parse by the text of its file. */
export class SymbolStore {
  /** A parse keeps the functions that hold these words, so that a file is not parsed again when a search gets to it. */
  sought: readonly string[] = []
  /** With secrets masked, so that none gets into the cache. */
  readonly textOf: (path: string) => string
  private readonly texts = new Map<string, string>()
  private readonly patternOf = memoised((word) => wordPattern([word])!)
  private readonly parses = new Map<string, ParsedFile[]>()
  private readonly parsers = new Map<string, TreeReader | undefined>()
  private readonly preludes = new Map<SymbolRules, ParsedFile>()
  private readonly emptiedTextOf = memoised(({ path, emptied }: ParsedFile) => {
    const lines = linesOf(this.textOf(path))
    return emptied.map(({ start, end }) => lines.slice(start - 1, end).join('\n')).join('\n')
  })

  constructor(
    private readonly snapshot: Snapshot,
    private readonly rules: ReadonlyMap<Language | undefined, SymbolRules>,
  ) {
    this.textOf = (path) => this.texts.get(path) ?? this.texts.set(path, snapshot.reader.shownText(path)).get(path)!
  }

  /** Every use of the files has to go through this. `work` may be started more than once. */
  async run<Result>(work: () => Result): Promise<Result> {
    for (;;) {
      try {
        return work()
      } catch (error) {
        if (!(error instanceof GrammarNeeded)) throw error
        const loading = import('../../../syntax/tree-sitter/runtime.js').then(({ loadParser }) =>
          loadParser(error.wasm),
        )
        // Without its grammar, a file counts as one that does not parse.
        this.parsers.set(error.wasm, await loading.catch(() => undefined))
      }
    }
  }

  /** Undefined for a file whose names are not resolved. */
  rulesOf(path: string): SymbolRules | undefined {
    const rules = this.rules.get(languageOf(path))
    return rules?.wasmOf(path) === undefined ? undefined : rules
  }

  /** Those of the words that stand alone in a file. The index also gives files that only have a word's stem, whose text is not kept. */
  heldIn(path: string, words: readonly string[]): string[] {
    const text = this.texts.get(path) ?? this.snapshot.reader.shownText(path)
    const held = words.filter((word) => text.includes(word) && this.patternOf(word).test(text))
    if (held.length > 0) this.texts.set(path, text)
    return held
  }

  /** A parse with all that stands outside of functions. */
  fileAt(path: string): SymbolFile | undefined {
    return this.holding(path, [])
  }

  /** A parse with every function that holds one of the words. */
  holding(path: string, words: readonly string[]): SymbolFile | undefined {
    const known = this.parses.get(path) ?? []
    const pattern = wordPattern(words)
    const complete = known.find((file) => file.emptied.length === 0 || !pattern?.test(this.emptiedTextOf(file)))
    if (complete) return complete
    return this.load(path, known.length < MOST_TRIMMED_PARSES ? [...words, ...this.sought] : undefined)
  }

  whole(path: string): SymbolFile | undefined {
    return this.parses.get(path)?.find(({ emptied }) => emptied.length === 0) ?? this.load(path, undefined)
  }

  /** The same symbol, from a parse that has its body. */
  withBody(symbol: Declared): Declared {
    const file = symbol.file as ParsedFile
    const line = lineOf(symbol)
    if (!file.emptied.some(({ start, end }) => start <= symbol.end && end >= line)) return symbol
    const isNamed = symbol.kind === 'function' && /^\w+$/.test(symbol.name)
    for (const open of [() => isNamed && this.holding(file.path, [symbol.name]), () => this.whole(file.path)]) {
      const other = open() as ParsedFile | false
      if (!other || other.emptied.some(({ start, end }) => start <= symbol.end && end >= line)) continue
      return this.twinIn(other, symbol)
    }
    return symbol
  }

  /** The same symbol in another parse of its file. */
  twinIn(file: SymbolFile, symbol: Declared): Declared {
    if (file === symbol.file) return symbol
    const twin = file.declarations.find(
      ({ at, kind, name }) => at === symbol.at && kind === symbol.kind && name === symbol.name,
    )
    return twin ? file.symbol(twin) : symbol
  }

  preludeOf(rules: SymbolRules): SymbolFile {
    const { path, text } = rules.prelude
    if (!this.preludes.has(rules))
      this.preludes.set(rules, new ParsedFile(path, rules, this.cachedParse(path, text, rules, undefined), true))
    return this.preludes.get(rules)!
  }

  /** Another version of a file, such as the one before a change. */
  versionOf(path: string, lines: readonly string[]): SymbolFile | undefined {
    const rules = this.rulesOf(path)
    return rules && new ParsedFile(path, rules, this.parse(path, lines, rules, undefined))
  }

  private load(path: string, words: readonly string[] | undefined): ParsedFile | undefined {
    const rules = this.rulesOf(path)
    if (!rules) return undefined
    const text = this.textOf(path)
    const held = text.length < SHORTEST_TRIMMED ? undefined : words?.filter((word) => text.includes(word))
    const file = new ParsedFile(path, rules, this.cachedParse(path, text, rules, held && [...new Set(held)].sort()))
    this.parses.set(path, [...(this.parses.get(path) ?? []), file])
    return file
  }

  /** Which parse is made depends on the question alone, so a warm cache cannot change an answer. */
  private cachedParse(path: string, text: string, rules: SymbolRules, words: readonly string[] | undefined): Parse {
    const { cache } = this.snapshot
    const hash = crc32(path)
    const name = `symbols/${hash % CACHE_FOLDERS}/${hash.toString(36)}`
    const [key, variant] = [`${process.versions.v8}\n${path}\n${text}`, words?.join() ?? WHOLE]
    const content = readCache(cache, name, key)
    const stored = content ? (deserialize(content) as [variant: string, parse: Buffer][]) : []
    const hit = stored.find(([known]) => known === variant)
    if (hit) return deserialize(hit[1]) as Parse
    const parse = this.parse(path, linesOf(text), rules, words)
    if (parse.symbols.declarations.length > 0 || parse.isSound)
      writeCache(cache, name, key, serialize([[variant, serialize(parse)], ...stored].slice(0, MOST_CACHED_PARSES)))
    return parse
  }

  private parse(
    path: string,
    given: readonly string[],
    rules: SymbolRules,
    words: readonly string[] | undefined,
  ): Parse {
    const wasm = rules.wasmOf(path)!
    if (!this.parsers.has(wasm)) throw new GrammarNeeded(wasm)
    const readTree = this.parsers.get(wasm)
    if (!readTree) return unparsed()
    const lines = rules.codeOf?.(path, given) ?? given
    const { lines: fewer, emptied } = words ? trimmed(path, lines, rules, words) : { lines, emptied: [] }
    const parse = parseSymbols(readTree, rules, fewer)
    // The error may come from a body whose bounds the scanner misread.
    return parse.isSound || emptied.length === 0 ? { ...parse, emptied } : parseSymbols(readTree, rules, lines)
  }
}
