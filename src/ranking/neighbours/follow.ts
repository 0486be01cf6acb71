import { fileNameOf } from '../../code/files/file-kinds.js'
import { Field } from '../../code/index/terms/fields.js'
import { termsOf, wholeTerm } from '../../code/index/terms/terms.js'
import { subjectOf } from '../../code/index/tests-named-after.js'
import { isCode } from '../../languages/lookup.js'
import { sumOf } from '../../util/collections.js'
import { byText } from '../../util/paths.js'
import type { Readings } from '../chunks/readings.js'
import { leaders, type Column, type Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'
import { NameLookup } from './name-lookup.js'
import { namesUsedIn } from '../chunks/used-names.js'

/** Signs that a file is one step from those that match best. */
export const NEIGHBOUR_EVIDENCE = [
  ...(['imported', 'importer', 'usedNamed', 'base'] as const),
  ...(['changesWith', 'changesWithBack', 'twin', 'testNamed'] as const),
]

/** `used` makes a callee a candidate. A weight for it does not improve the order. */
export type NeighbourSignal = (typeof NEIGHBOUR_EVIDENCE)[number] | 'used'

/** A file, with the chance that the words of the task alone give it. */
export interface Leader {
  file: number
  chance: number
}

/** A less likely file is not worth reading with the whole task in hand. */
export const LIKELY = 0.08

const MOST_LEADERS = 4
const MOST_READ = 3
const MOST_TESTS = 4
const LEAST_TO_FOLLOW_ALL = 0.2

/** A less likely file has too little to pass on. */
const LEAST_LEADING = 0.04

/** What lies one step from the likeliest files. Each passes on its chance, shared among the files that a step leads to. */
export class Neighbours {
  private readonly credits = new Map<number, Partial<Record<NeighbourSignal, number>>>()

  /** `candidates` are best first. Only they are looked at as importers, since the index keeps imports one way. */
  constructor(
    private readonly corpus: Corpus,
    private readonly fileSignals: { match: Column; changes: FileHistory },
    private readonly readings: Readings,
    private readonly candidates: readonly Leader[],
  ) {
    candidates.slice(0, MOST_LEADERS).forEach((leader, at) => {
      if (leader.chance < LEAST_LEADING && at > 0) return
      const lookup = new NameLookup(corpus, leader.file)
      this.followImports(leader, lookup)
      this.followChanges(leader)
      const isLikely = at === 0 || (at < MOST_READ && leader.chance >= LIKELY)
      if (isLikely && isCode(corpus.index.paths[leader.file]!)) this.followReferences(leader, lookup)
    })
    this.followTests()
  }

  /** Those with most credit first. */
  get files(): number[] {
    const { paths } = this.corpus.index
    return [...this.credits]
      .map(([file, credits]) => ({ file, sum: sumOf(Object.values(credits)) }))
      .sort((a, b) => b.sum - a.sum || byText(paths[a.file]!, paths[b.file]!))
      .map(({ file }) => file)
  }

  signalsOf(file: number): Partial<Record<NeighbourSignal, number>> {
    return Object.fromEntries(Object.entries(this.credits.get(file) ?? {}).map(([name, sum]) => [name, Math.sqrt(sum)]))
  }

  private followImports({ file, chance }: Leader, lookup: NameLookup): void {
    const { index } = this.corpus
    const imported = lookup.importedFiles()
    this.credit('imported', file, imported, chance / Math.sqrt(imported.size))
    const name = fileNameOf(index.paths[file]!)
    const term = wholeTerm(name)
    const holders = new Set(index.filesWith(Field.body, term))
    const importers = this.candidates
      .map((candidate) => candidate.file)
      .filter(
        (other) =>
          holders.has(other) &&
          index.fact('imports', index.paths[other]!).some(({ specifier }) => specifier.includes(name)),
      )
    this.credit('importer', file, importers, chance / Math.sqrt(importers.length))
    // A header and its source, a component and its style sheet.
    const twins = index
      .filesWith(Field.name, term)
      .filter((other) => index.roles[other] !== 'test' && wholeTerm(fileNameOf(index.paths[other]!)) === term)
    this.credit('twin', file, twins, chance / Math.max(twins.length - 1, 1))
  }

  private followChanges({ file, chance }: Leader): void {
    const { changes } = this.fileSignals
    const commitsOf = (one: number): number => changes.countOf(one) + 2
    const own = commitsOf(file)
    changes.companionsOf(file).forEach((share, other) => {
      this.credit('changesWith', file, [other], share * Math.sqrt(chance))
      this.credit('changesWithBack', file, [other], (chance * share * own) / commitsOf(other))
    })
  }

  private followReferences({ file, chance }: Leader, lookup: NameLookup): void {
    const { index } = this.corpus
    const ranked = this.readings.chunksOf(index.paths[file]!)
    const { task } = this.readings.matcher
    for (const { chunk, chance: share, uses } of ranked.leading) {
      const weight = chance * share
      for (const use of uses) {
        // Each name costs a look into the index, which only one that is likely to matter is worth.
        if (weight < LEAST_TO_FOLLOW_ALL && !termsOf(use.name).some((term) => task.terms.has(term))) continue
        const definers = lookup.resolve(use).filter((other) => other !== file)
        if (definers.length === 0) continue
        const each = weight / definers.length
        this.credit('used', file, definers, each)
        if (task.names.has(use.name)) this.credit('usedNamed', file, definers, each)
        for (const definer of definers) this.readings.noteUse(index.paths[definer]!, use.name, each)
      }
      const { outer } = chunk
      if (outer?.kind === 'type' || outer?.kind === 'extension') {
        for (const use of namesUsedIn(ranked.file, { start: outer.line, end: outer.line })) {
          const bases = use.name === outer.name ? [] : lookup.resolve(use)
          this.credit('base', file, bases, weight / bases.length)
        }
      }
    }
  }

  /** A test speaks of behaviour in a reporter's words, and is named after source that does not. */
  private followTests(): void {
    const { corpus } = this
    const { index } = corpus
    const { match } = this.fileSignals
    const tests = leaders(corpus, match, MOST_TESTS, (file) => index.roles[file] === 'test')
    for (const test of tests) {
      const say = (match[test]! / match[tests[0]!]!) ** 4 * Math.min(match[test]!, 1)
      const subject = subjectOf(index.paths[test]!)
      const named = index
        .filesWith(Field.name, subject)
        .filter((file) => index.roles[file] === 'source' && subjectOf(index.paths[file]!) === subject)
      this.credit('testNamed', test, named, say / named.length)
    }
  }

  private credit(signal: NeighbourSignal, from: number, files: Iterable<number>, value: number): void {
    if (value === 0) return
    for (const file of files) {
      if (file === from || !this.corpus.inScope[file]) continue
      const credits = this.credits.get(file) ?? {}
      credits[signal] = (credits[signal] ?? 0) + value
      this.credits.set(file, credits)
    }
  }
}
