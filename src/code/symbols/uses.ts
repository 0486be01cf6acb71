import { codeOf } from '../../languages/lookup.js'
import type { Declared, SymbolFile } from '../../languages/shared/symbols.js'
import { CONSTRUCTOR, lineOf, type Mention } from '../../syntax/symbols/model.js'
import { byText } from '../../util/paths.js'
import { usesByName } from './by-name.js'
import { isAlias } from './matching.js'
import {
  kindOfMention,
  REFERENCE_KINDS,
  subjectKeyOf,
  subjectOf,
  type Certainty,
  type ReferenceKind,
  type Subject,
  type Use,
} from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'
import { haveOneShape } from './types/members.js'
import { enclosingOf, isLocal, ownerOf, qualifiedNameOf } from './types/names.js'

export interface FoundUses {
  /** One for each line and subject, in no order. */
  uses: Use[]
  /** The files in which names were only matched: they do not parse, their language is not resolved, or they came too late. */
  unparsed: string[]
  unresolved: string[]
  beyondLimit: string[]
}

export interface UseSearch {
  /** Which files may be searched. */
  accepts?: (path: string) => boolean
  /** Past this many files, the rest are matched by name, or else left out. */
  mostFiles?: number
  skipsTheRest?: boolean
  /** Lower comes first. By default that is source. */
  rankOf?: (path: string) => number
}

/** A name in more files than this is as common as `get`. */
export const MOST_PARSED_FILES = 1500

/** With more definitions of one name, each is not compared with every other. */
export const MOST_COMPARED = 60

/** The names by which a constructor is called, besides those of its class. */
const CONSTRUCTOR_WORDS = [CONSTRUCTOR, 'cls']

interface Visit {
  path: string
  /** By the word that is written there, what it may stand for. */
  words: Map<string, Subject[]>
}

export function findUses(graph: SymbolGraph, subjects: readonly Subject[], search: UseSearch = {}): Promise<FoundUses> {
  return new UseFinder(graph, search).find(subjects)
}

/** Visits the files that hold a name. Where one passes the symbol on under another name, that is sought too. */
class UseFinder {
  private readonly uses = new Map<string, Use>()
  private readonly notes = {
    unparsed: new Set<string>(),
    unresolved: new Set<string>(),
    beyondLimit: new Set<string>(),
  }
  private readonly parsed = new Set<string>()
  private readonly holders = new Map<string, string[]>()
  private readonly queued = new Set<string>()
  private pending = new Map<string, Visit['words']>()
  /** The files whose main export is a subject, so that their importers have to be seen. */
  private mains: [path: string, subject: Subject][] = []
  /** Properties that hold a subject. What is called through their interface may be it. */
  private readonly standIns = new Set<Subject>()
  private readonly originals = new Map<Subject, Subject>()

  constructor(
    private readonly graph: SymbolGraph,
    private readonly search: UseSearch,
  ) {}

  async find(subjects: readonly Subject[]): Promise<FoundUses> {
    const { graph, search } = this
    graph.store.sought = [...new Set(subjects.map(({ name }) => name))]
    await graph.forEach(subjects, 'symbols', (subject) => this.start(subject))
    while (this.pending.size > 0) {
      const rankOf = search.rankOf ?? ((path) => graph.rankOf(path))
      const visits = [...this.pending].map(([path, words]) => ({ path, words, rank: rankOf(path) }))
      this.pending = new Map()
      await graph.forEach(
        visits.sort((a, b) => a.rank - b.rank || byText(a.path, b.path)),
        'files',
        (visit) => this.visit(visit),
      )
      await this.queueImporters()
    }
    const { unparsed, unresolved, beyondLimit } = this.notes
    return {
      uses: [...this.uses.values()],
      unparsed: [...unparsed],
      unresolved: [...unresolved],
      beyondLimit: [...beyondLimit],
    }
  }

  private start(subject: Subject): void {
    const { declared, name, path } = subject
    this.seek(name, subject, declared && isLocal(declared) ? path : undefined)
    const short = declared?.kind === 'type' ? declared.file.rules.shortNameOf?.(name) : undefined
    if (short !== undefined) this.seek(short, subject)
    if (!declared?.isConstructor) return
    const { hierarchy } = this.graph
    const classes = [ownerOf(declared)!, ...hierarchy.heirsOf(declared, true)]
    for (const unsearched of hierarchy.unsearched) this.notes.beyondLimit.add(unsearched)
    for (const { name: word } of classes.filter((one) => one.name !== '')) {
      this.seek(word, subject)
      for (const holder of this.holdersOf(word, subject))
        for (const other of CONSTRUCTOR_WORDS) this.seek(other, subject, holder)
    }
  }

  private holdersOf(word: string, { path }: Subject): string[] {
    const language = this.graph.languageOf(path)
    const key = `${language?.name ?? ''} ${word}`
    if (!this.holders.has(key))
      this.holders.set(
        key,
        language
          ? [...this.graph.types.holdersOf(word)].filter(
              (one) => this.graph.mayUse(one, language) && this.search.accepts?.(one) !== false,
            )
          : [path],
      )
    return this.holders.get(key)!
  }

  /** Queues a word for one file, or for all that hold it. */
  private seek(word: string, subject: Subject, only?: string): void {
    const key = `${word} ${only ?? ''} ${subjectKeyOf(subject)}`
    if (this.queued.has(key)) return
    this.queued.add(key)
    for (const path of only === undefined ? this.holdersOf(word, subject) : [only]) {
      const words = this.pending.get(path) ?? this.pending.set(path, new Map()).get(path)!
      ;(words.get(word) ?? words.set(word, []).get(word)!).push(subject)
    }
  }

  private async queueImporters(): Promise<void> {
    if (this.mains.length === 0) return
    const links = await this.graph.input.links()
    for (const [path, subject] of this.mains)
      for (const importer of links.importersOf(path))
        if (this.search.accepts?.(importer) !== false)
          for (const word of this.graph.store.rulesOf(path)!.mainExports!) this.seek(word, subject, importer)
    this.mains = []
  }

  private visit({ path, words: all }: Visit): void {
    const { graph, notes, search } = this
    const rules = graph.store.rulesOf(path)
    const isBeyond = !this.parsed.has(path) && this.parsed.size >= (search.mostFiles ?? MOST_PARSED_FILES)
    if (isBeyond && search.skipsTheRest) {
      notes.beyondLimit.add(path)
      return
    }
    const isImplied = (word: string): boolean =>
      CONSTRUCTOR_WORDS.includes(word) || rules?.mainExports?.includes(word) === true
    const held = graph.store.heldIn(path, [...all.keys()])
    const words = new Map([...all].filter(([word]) => isImplied(word) || held.includes(word)))
    if (held.length === 0 && !rules?.mainExports?.some((word) => all.has(word)) && !this.parsed.has(path)) return
    const byName = (subjects: Visit['words'], lines?: readonly string[]): void => {
      const written = [...subjects].filter(([word]) => !isImplied(word))
      for (const use of written.length > 0 ? usesByName(graph.sourceOf(path), new Map(written), lines) : [])
        this.add(use)
    }
    if (!rules || isBeyond) {
      notes[rules ? 'beyondLimit' : 'unresolved'].add(path)
      if (!rules) this.parsed.add(path)
      byName(words)
      return
    }
    const file = graph.store.holding(path, [...words.keys()])!
    this.parsed.add(path)
    const targets = new Map([...words].map(([word, subjects]) => [word, targetsOf(subjects)]))
    this.followAliases(file, targets)
    if (!file.isSound) {
      notes.unparsed.add(path)
      byName(words)
      return
    }
    this.visitUnparsedSubjects(file, words)
    const markup = rules.markupOf?.(path, graph.sourceOf(path).lines)
    if (markup) byName(words, markup)
    if (rules.toleratesErrors) byName(words, this.linesMissedIn(file, [...words.keys()]))
    for (const mention of file.mentions)
      if (targets.has(mention.name)) this.visitMention(file, mention, targets.get(mention.name)!)
    for (const declaration of file.declarations)
      if (targets.has(declaration.name)) this.visitDeclaration(file.symbol(declaration), targets.get(declaration.name)!)
  }

  /** The code, with only the lines in which the parser saw none of the words. */
  private linesMissedIn({ path, mentions, declarations }: SymbolFile, words: readonly string[]): string[] {
    const seen = new Set([...mentions, ...declarations].filter(({ name }) => words.includes(name)).map(lineOf))
    return codeOf(path, this.graph.sourceOf(path).lines).map((code, row) => (seen.has(row + 1) ? '' : code))
  }

  /** What only the scanner knows is matched by name, but not on a line where that name is another symbol of ours. */
  private visitUnparsedSubjects(file: SymbolFile, words: Visit['words']): void {
    for (const [word, all] of words) {
      const subjects = all.filter(({ declared }) => !declared)
      if (subjects.length === 0) continue
      const isOpen = (mention: Mention): boolean =>
        mention.role === 'unsure' || this.graph.types.bind(file, mention).found.length === 0
      const lines = new Set(file.mentions.filter((mention) => mention.name === word && isOpen(mention)).map(lineOf))
      for (const use of usesByName(this.graph.sourceOf(file.path), new Map([[word, subjects]])))
        if (lines.has(use.line) || use.kind === 'overrides') this.add(use)
    }
  }

  private visitMention(file: SymbolFile, mention: Mention, { symbols, subjects }: Targets): void {
    const match = symbols.size > 0 ? this.graph.matcher.match(file, mention, symbols) : undefined
    if (!match || (match.target.at === mention.at && match.target.file.path === file.path)) return
    const kind = this.graph.isCall(file, mention) ? 'call' : kindOfMention(mention)
    this.record(file, mention, kind, match.certainty, subjects.get(match.target.id)!, match.via)
  }

  /** A declaration of the name refers to a member that it overrides, or sets. */
  private visitDeclaration(symbol: Declared, { symbols, subjects }: Targets): void {
    const owner = ownerOf(symbol)
    if (symbols.has(symbol.id) && symbol.kind === 'variable' && !owner) {
      const [first] = symbol.file.named(symbol.scope, symbol.name)
      if (first!.at !== symbol.at) this.record(symbol.file, symbol, 'use', 'resolved', subjects.get(symbol.id)!)
    }
    if (!owner || symbol.isAssigned || (symbol.isPrototype && symbols.has(symbol.id)) || symbols.size > MOST_COMPARED)
      return
    for (const target of symbols.values()) {
      const isProperty = owner.isLiteral === true && symbol.kind === 'variable' && target.kind === 'variable'
      const isAnnounced = symbol.isPrototype === true && qualifiedNameOf(symbol) === qualifiedNameOf(target)
      const certainty =
        isAnnounced && haveOneShape(symbol, target) ? 'resolved' : this.graph.hierarchy.overrides(symbol, target)
      const kind = isProperty || isAnnounced ? 'use' : 'overrides'
      const subject = subjects.get(target.id)!
      if (certainty && !this.standIns.has(subject))
        this.record(symbol.file, symbol, kind, certainty, subject, undefined, symbol)
    }
  }

  /** Seeks the other names that a file gives to the targets. */
  private followAliases(file: SymbolFile, targets: ReadonlyMap<string, Targets>): void {
    for (const declaration of file.declarations) {
      const { value, name, scope } = declaration
      const wanted = value?.is === 'name' ? targets.get(value.name) : undefined
      if (!wanted || value?.is !== 'name') continue
      const symbol = file.symbol(declaration)
      if (symbol.kind !== 'import' && !isAlias(symbol)) continue
      const match = this.graph.matcher.match(file, value, wanted.symbols)
      // Another name for a class is one for its constructor too.
      const isClass = (): boolean => this.graph.types.bind(file, value).found.some((one) => one.symbol.kind === 'type')
      const constructor = [...wanted.subjects.values()].find(({ declared }) => declared!.isConstructor && isClass())
      const subject =
        match && (match.certainty === 'resolved' || symbol.kind === 'import')
          ? wanted.subjects.get(match.target.id)
          : constructor
      if (!subject || (symbol.kind !== 'import' && subject.kind === 'value' && name !== value.name)) continue
      const isOffered =
        !isLocal(symbol) &&
        (scope === file.exports || symbol.kind !== 'import' || file.scopes[scope]!.owner !== undefined)
      if (scope === file.exports && file.rules.mainExports?.includes(name)) this.mains.push([file.path, subject])
      else if (name !== value.name || (isOffered && isLocal(subject.declared!)))
        this.seek(name, subject, isOffered ? undefined : file.path)
      if (ownerOf(symbol)?.bases?.length) this.addStandIn(symbol, subject)
    }
    // A function or a class may be the main export itself.
    for (const { symbols, subjects } of targets.values())
      for (const { id, file: home, scope, name } of symbols.values())
        if (home.path === file.path && scope === home.exports && home.rules.mainExports?.includes(name))
          this.mains.push([file.path, subjects.get(id)!])
  }

  private addStandIn(property: Declared, subject: Subject): void {
    if (this.standIns.has(subject)) return
    const standIn = subjectOf(property)
    this.standIns.add(standIn)
    this.originals.set(standIn, subject)
    this.seek(property.name, standIn)
  }

  private record(
    file: SymbolFile,
    place: { scope: number; at: number },
    kind: ReferenceKind,
    certainty: Certainty,
    subject: Subject,
    via?: Declared,
    own?: Declared,
  ): void {
    const within = (): Subject[] => (own ? [own] : enclosingOf(file, place)).map(subjectOf)
    this.add({ path: file.path, line: lineOf(place), kind, certainty, subject, via: via && subjectOf(via), within })
  }

  /** Of several uses on one line, the surest and most telling stands for all. */
  private add(given: Use): void {
    const original = this.originals.get(given.subject)
    const use: Use = original ? { ...given, subject: original, certainty: 'possible' } : given
    const key = `${use.path}:${use.line} ${subjectKeyOf(use.subject)}`
    const known = this.uses.get(key)
    if (!known || strengthOf(use) > strengthOf(known)) this.uses.set(key, use)
  }
}

export function strengthOf({ certainty, kind }: Pick<Use, 'certainty' | 'kind'>): number {
  return (certainty === 'resolved' ? REFERENCE_KINDS.length : 0) - REFERENCE_KINDS.indexOf(kind)
}

/** The subjects of one word that the parser knows, by the id of their symbol. */
interface Targets {
  symbols: Map<string, Declared>
  subjects: Map<string, Subject>
}

function targetsOf(all: readonly Subject[]): Targets {
  const known = all.filter(({ declared }) => declared)
  return {
    symbols: new Map(known.map(({ declared }) => [declared!.id, declared!])),
    subjects: new Map(known.map((subject) => [subject.declared!.id, subject])),
  }
}
