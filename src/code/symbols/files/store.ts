import { languageOf } from '../../../languages/lookup.js'
import type { Language } from '../../../languages/shared/language.js'
import type { Declared, SymbolFile, SymbolRules } from '../../../languages/shared/symbols.js'
import { crc32 } from '../../../repo/cache/checksum.js'
import { readCache, writeCache } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { CONSTRUCTOR, lineOf } from '../../../syntax/symbols/model.js'
import type { TreeReader } from '../../../syntax/tree-sitter/runtime.js'
import { memoised } from '../../../util/collections.js'
import { linesOf } from '../../../util/lines.js'
import { SourceFile } from '../../files/source-file.js'
import { decodeParse, encodeParse } from './encoding.js'
import { ParsedFile, parseSymbols, unparsed, type Parse } from './parsed-file.js'
import { assignmentOf, trimmed, wordPattern, type Wanted } from './trim.js'

/** A shorter file is parsed whole, which serves every later question. */
const SHORTEST_TRIMMED = 4000

/** A file that one call needs more trimmed parses of is parsed whole. */
const MOST_TRIMMED_PARSES = 4
const MOST_CACHED_PARSES = 6
const CACHE_FOLDERS = 64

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
  /** A file as the scanner sees it. */
  readonly sourceOf = memoised((path) => new SourceFile(path, linesOf(this.textOf(path))))
  /** By `field path`, the lines that may assign that field. */
  private readonly assignmentsOf = memoised((key) => {
    const [field, path] = [key.slice(0, key.indexOf(' ')), key.slice(key.indexOf(' ') + 1)]
    if (!this.textOf(path).includes(`.${field}`)) return []
    const pattern = assignmentOf(field)
    return this.sourceOf(path).lines.flatMap((text, row) => (text.includes(field) && pattern.test(text) ? row + 1 : []))
  })
  private readonly parses = new Map<string, ParsedFile[]>()
  private readonly parsers = new Map<string, TreeReader | undefined>()
  private readonly preludes = new Map<SymbolRules, ParsedFile>()

  constructor(
    private readonly snapshot: Snapshot,
    private readonly rules: ReadonlyMap<Language | undefined, SymbolRules>,
    readonly typedPathOf: (path: string) => string,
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
    const typed = this.typedPathOf(path)
    const rules = this.rules.get(languageOf(typed))
    return rules?.wasmOf(typed) === undefined ? undefined : rules
  }

  /** Those of the words that stand alone in a file. The index also gives files that only have a word's stem, whose text is not kept. */
  heldIn(path: string, words: readonly string[]): string[] {
    const text = this.texts.get(path) ?? this.snapshot.reader.shownText(path)
    const held = words.filter((word) => text.includes(word) && this.patternOf(word).test(text))
    if (held.length > 0) this.texts.set(path, text)
    return held
  }

  /** A parse with all declarations that stand outside of functions, but for test cases. */
  fileAt(path: string): SymbolFile | undefined {
    return this.parses.get(path)?.find(({ dropped }) => dropped.length === 0) ?? this.load(path, { words: this.sought })
  }

  /** A parse with what the file declares under this name. */
  declaring(path: string, name: string): SymbolFile | undefined {
    const known = this.parses.get(path)
    if (!known) return this.load(path, { words: this.sought, outer: name, isNarrow: true })
    return known.find(({ dropped }) => !dropped.includes(name)) ?? this.fileAt(path)
  }

  /** A parse with every mention of the words. */
  holding(path: string, words: readonly string[]): SymbolFile | undefined {
    const wanted = { words: [...words, ...this.sought], isNarrow: true }
    const text = this.textOf(path)
    const has = ({ words: kept, rules }: ParsedFile): boolean =>
      words.every((word) => !kept || kept.includes(word) || !(text.includes(word) || rules.mainExports?.includes(word)))
    return this.parses.get(path)?.find(has) ?? this.load(path, wanted)
  }

  whole(path: string): SymbolFile | undefined {
    return this.parses.get(path)?.find(({ words }) => !words) ?? this.load(path, undefined)
  }

  /** The same type, from a parse with every method that assigns the field. */
  withField(type: Declared, field: string): Declared {
    const { path } = type.file
    const lines = this.assignmentsOf(`${field} ${path}`).filter((line) => line > lineOf(type) && line <= type.end)
    if (lines.length === 0) return type
    const has = (file: ParsedFile): boolean =>
      this.twinIn(file, type).file === file &&
      !file.emptied.some(({ start, end }) => lines.some((line) => start <= line && line <= end))
    return this.twinIn(
      this.parseOf(type, has) ?? this.load(path, { words: [], field, line: lineOf(type), isNarrow: true })!,
      type,
    )
  }

  /** The same function, from a parse that has its body. */
  withBody(symbol: Declared): Declared {
    const { path } = symbol.file
    const line = lineOf(symbol)
    const has = (file: ParsedFile): boolean =>
      this.twinIn(file, symbol).file === file &&
      !file.emptied.some(({ start, end }) => start <= symbol.end && end >= line)
    return this.twinIn(this.parseOf(symbol, has) ?? this.load(path, { words: [], line, isNarrow: true })!, symbol)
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
    return rules && new ParsedFile(path, rules, this.cachedParse(path, lines.join('\n'), rules, undefined, 'old'))
  }

  /** A parse of a symbol's file that has what is needed, and its own if that does. */
  private parseOf({ file }: Declared, has: (file: ParsedFile) => boolean): SymbolFile | undefined {
    const known = this.parses.get(file.path) ?? []
    const own = known.find((one) => one === file)
    // A prelude and an old version are whole.
    return !own || has(own) ? file : known.find(has)
  }

  private load(path: string, given: Wanted | undefined): ParsedFile | undefined {
    const rules = this.rulesOf(path)
    if (!rules) return undefined
    const text = this.textOf(path)
    const known = this.parses.get(path) ?? []
    const isTrimmed =
      given && !rules.isParsedWhole && text.length >= SHORTEST_TRIMMED && known.length < MOST_TRIMMED_PARSES
    const narrowed = rules.indents ? given : { ...given, isNarrow: undefined, outer: undefined }
    const wanted = isTrimmed
      ? {
          ...narrowed,
          words: [...new Set(given.words)]
            .filter((word) => text.includes(word) || rules.mainExports?.includes(word))
            .sort(),
        }
      : undefined
    const file = new ParsedFile(path, rules, this.cachedParse(path, text, rules, wanted))
    this.parses.set(path, [...known, file])
    return file
  }

  /** Which parse is made depends on the question alone, so a warm cache cannot change an answer. */
  private cachedParse(path: string, text: string, rules: SymbolRules, wanted: Wanted | undefined, version = ''): Parse {
    const { cache } = this.snapshot
    const hash = crc32(path)
    const name = `symbols/${hash % CACHE_FOLDERS}/${hash.toString(36)}${version}`
    const [key, variant] = [`${path}\n${text}`, JSON.stringify(wanted ?? null)]
    // Two lines for each parse: what was wanted, and what came of it.
    const stored = readCache(cache, name, key)?.toString().split('\n') ?? []
    const hit = stored.indexOf(variant)
    if (hit >= 0) return decodeParse(stored[hit + 1]!)
    const parse = this.parse(path, linesOf(text), rules, wanted)
    // A grammar that could not be loaded may be there next time.
    if (this.parsers.get(rules.wasmOf(this.typedPathOf(path))!))
      writeCache(
        cache,
        name,
        key,
        Buffer.from([variant, encodeParse(parse), ...stored].slice(0, 2 * MOST_CACHED_PARSES).join('\n')),
      )
    return parse
  }

  private parse(path: string, given: readonly string[], rules: SymbolRules, wanted: Wanted | undefined): Parse {
    const wasm = rules.wasmOf(this.typedPathOf(path))!
    if (!this.parsers.has(wasm)) throw new GrammarNeeded(wasm)
    const readTree = this.parsers.get(wasm)
    if (!readTree) return unparsed()
    const parseOf = (text: readonly string[]): Parse => {
      const parse = parseSymbols(readTree, rules, text)
      return parse.isSound || !rules.repaired ? parse : parseSymbols(readTree, rules, rules.repaired(text))
    }
    const lines = rules.codeOf?.(path, given) ?? given
    const whole = (): Parse => {
      const parse = parseOf(lines)
      return rules.toleratesErrors && parse.symbols.declarations.length > 0 ? { ...parse, isSound: true } : parse
    }
    if (!wanted) return whole()
    const { lines: fewer, emptied, dropped } = trimmed(lines, this.sourceOf(path), rules, wanted)
    const { symbols, isSound } = parseOf(fewer)
    // The error may come from a body whose bounds the scanner misread.
    if (!isSound) return whole()
    const { words } = wanted
    return {
      symbols: {
        ...symbols,
        mentions: symbols.mentions.filter(({ name }) => name === CONSTRUCTOR || words.includes(name)),
      },
      isSound,
      emptied,
      dropped,
      words,
    }
  }
}
