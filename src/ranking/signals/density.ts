import { wholeTerm } from '../../code/index/terms/terms.js'
import { newColumn, type Column, type Corpus, type TermFiles } from '../scoring/corpus.js'
import type { Task } from '../task/task.js'

/** Each file is taken to hold this many more terms of average text, so that a small one cannot win by chance. */
const PRIOR_TERMS = 1000

/** How many times more often a text has a term than is usual, as a logarithm; 0 where it has it less often. */
export function surplus(count: number, length: number, usualRate: number, prior: number): number {
  return Math.max(Math.log((count + prior * usualRate) / (length + prior) / usualRate), 0)
}

/**
 * How much denser the task's terms lie in a file than in the source at large. BM25 soon stops counting, and so cannot
 * tell the file that is about a name from one that uses it a few times.
 */
export class DensityMatch {
  readonly title: Column
  /** The density of the names that the task writes as code. */
  readonly names: Column
  private readonly nameTerms: Set<string>
  private readonly wantedLength: number

  constructor(
    private readonly corpus: Corpus,
    private readonly task: Task,
    private readonly wanted: Uint8Array,
  ) {
    this.title = newColumn(corpus)
    this.names = newColumn(corpus)
    this.nameTerms = new Set([...task.names].flatMap(([name, { asCode }]) => (asCode ? wholeTerm(name) : [])))
    this.wantedLength = corpus.index.fileLengths.reduce((sum, length, file) => sum + length * wanted[file]!, 0)
  }

  readonly add = (term: string, { files, counts, length }: TermFiles): void => {
    const { all, joined, title } = this.task.terms.get(term)!
    const asName = this.nameTerms.has(term) ? Math.max(all, joined) : 0
    if (title + asName === 0) return
    let inWanted = 0
    for (let at = 0; at < length; at++) inWanted += counts[at]! * this.wanted[files[at]!]!
    if (inWanted === 0) return
    const { fileLengths } = this.corpus.index
    for (let at = 0; at < length; at++) {
      const file = files[at]!
      const score = surplus(counts[at]!, fileLengths[file]!, inWanted / this.wantedLength, PRIOR_TERMS)
      this.title[file]! += score * title
      this.names[file]! += score * asName
    }
  }
}
