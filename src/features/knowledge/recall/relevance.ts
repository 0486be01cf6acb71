import { termsOfWord } from '../../../code/index/terms/terms.js'
import type { IndexedTree } from '../../../code/indexed-tree.js'
import type { Confidence } from '../../../output/receipt.js'
import { corpusOf, leaders, type Corpus } from '../../../ranking/scoring/corpus.js'
import { lengthNorm, saturate } from '../../../ranking/scoring/formulas.js'
import { matchBody, type BodyMatch } from '../../../ranking/signals/body.js'
import { TaskMatcher } from '../../../ranking/task/line-terms.js'
import { subjectWords, type Task } from '../../../ranking/task/task.js'
import { EVERY_PATH } from '../../../repo/files/path-matcher.js'
import { sumOf } from '../../../util/collections.js'

export interface TextRelevance {
  /** 0 when the text is not on the subject. */
  score: number
  /** The share of the subject that it holds, rare words counting more. */
  coverage: number
  /** The 0-based line that holds most of the task. */
  row: number
}

/** The length of a typical text, in terms. */
const TYPICAL_TEXT = 120

/** What a term in the title adds, where one in the text adds about 1. */
const TITLE_WEIGHT = 1

/** The weight of words such as `use` and `fix`, which any task may have. */
const ASKING_WEIGHT = 0.3

/** A pasted issue may be about a text that has no word of its title, if it has this many others. */
const TERMS_BESIDE_TITLE = 6

/** One measure for notes, doc sections and commit messages, with the ranker's terms, rarities and BM25. */
export class Relevance {
  private readonly corpus: Corpus
  private readonly body: BodyMatch
  private readonly matcher: TaskMatcher
  /** By term number, its share of the subject. */
  private readonly shares: number[]

  constructor(
    readonly indexed: IndexedTree,
    readonly task: Task,
  ) {
    this.corpus = corpusOf(indexed, EVERY_PATH)
    this.body = matchBody(this.corpus, task)
    this.matcher = new TaskMatcher(task, this.body.rarities)
    const subject = new Set(subjectWords(task.title).flatMap(termsOfWord))
    const rarities = [...this.body.rarities].map(([term, rarity]) => (subject.has(term) ? rarity : 0))
    const total = sumOf(rarities)
    this.shares = rarities.map((rarity) => rarity / (total || 1))
  }

  /** How well a whole file matches by the index alone, to choose those that are worth reading. */
  roughScoreOf(path: string): number {
    const file = this.corpus.index.fileOf(path) ?? -1
    const { all, title, joined } = this.body.file
    return file < 0 ? 0 : all[file]! + title[file]! + joined[file]!
  }

  /** The documents with the best passages. */
  leadingDocs(count: number, accepts: (path: string) => boolean): string[] {
    const { paths, roles } = this.corpus.index
    const isDoc = (file: number): boolean => roles[file] === 'docs' && accepts(paths[file]!)
    return leaders(this.corpus, this.body.chunk.all, count, isDoc).map((file) => paths[file]!)
  }

  of(title: string, lines: readonly string[]): TextRelevance {
    const { weights, rarities } = this.matcher
    const { terms, starts, lengths } = this.matcher.scan([title, ...lines])
    const inTitle = new Set(terms.subarray(0, starts[1]))
    const counts = new Map<number, number>()
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1)
    const norm = lengthNorm(lengths.at(-1)!, TYPICAL_TEXT, 0.5)
    let [score, coverage] = [0, 0]
    for (const [term, count] of counts) {
      const { all, title, joined } = weights[term]!
      const isAsking = title > 0 && !this.shares[term]
      const worth =
        rarities[term]! * (Math.max(all, joined) + (this.task.long ? 2 * title : 0)) * (isAsking ? ASKING_WEIGHT : 1)
      score += worth * (saturate(count, norm) + (inTitle.has(term) ? TITLE_WEIGHT : 0))
      coverage += this.shares[term] ?? 0
    }
    const held = lines.map((_, row) =>
      sumOf([...new Set(terms.subarray(starts[row + 1], starts[row + 2]))], (term) => rarities[term]!),
    )
    const row = held.reduce((best, value, at) => (value > held[best]! ? at : best), 0)
    const isOnSubject = coverage > 0 || (this.task.long && counts.size >= TERMS_BESIDE_TITLE)
    // Holding all of the subject once says more than repeating a part of it.
    return { score: isOnSubject ? score * (0.5 + coverage) : 0, coverage, row }
  }
}

export function confidenceAt(coverage: number): Confidence {
  return coverage >= 0.8 ? 'high' : coverage >= 0.4 ? 'medium' : 'low'
}
