import { Field } from '../../code/index/terms/fields.js'
import { IntList } from '../../util/int-list.js'
import { newColumn, TermFiles, type Column, type Corpus } from '../scoring/corpus.js'
import { chunkNorm, K1, lengthNorm, rarity } from '../scoring/formulas.js'
import type { Task, TermWeights } from '../task/task.js'

export interface BodyMatch {
  /** BM25 of the whole file, for each view of the task. */
  file: Record<'all' | 'title' | 'joined', Column>
  /** BM25 of the file's best chunk. */
  chunk: Record<'all' | 'title' | 'prose', Column>
  /** The rarity of every term of the task, also of those that no file holds. */
  rarities: Map<string, number>
}

const FEW_CHUNKS = 4000

/** Scores every file in scope against the task's terms, in one pass over their postings. */
export function matchBody(corpus: Corpus, task: Task, onTerm?: (term: string, holders: TermFiles) => void): BodyMatch {
  const scorer = new BodyScorer(corpus)
  const holders = new TermFiles(corpus)
  const rarities = new Map<string, number>()
  for (const [term, weights] of task.terms) {
    const postings = corpus.index.postings(Field.body, term)
    holders.gather(postings)
    const termRarity = rarity(holders.length, corpus.size)
    rarities.set(term, termRarity)
    scorer.scoreFiles(holders, termRarity, weights)
    onTerm?.(term, holders)
    // Words such as `self` and `import` hold most of an issue's postings, and tell no chunk from another.
    if (weights.title > 0 || holders.chunks <= Math.max(corpus.size, FEW_CHUNKS))
      scorer.scoreChunks(postings, termRarity, weights)
  }
  return { file: scorer.file, chunk: scorer.bestChunks(), rarities }
}

/** A chunk's scores for the three views lie side by side, so that one posting touches one cache line. */
const VIEWS = 3

/** These loops run once for each posting, so `saturate` and `chunkNorm` are written out in them. */
class BodyScorer {
  readonly file: BodyMatch['file']
  private readonly averageLength: number
  private readonly chunkScores: Float32Array
  /** A short task scores few of the chunks, and a pass over all would take longer than that. */
  private readonly scored = new IntList()

  constructor(private readonly corpus: Corpus) {
    const { index, inScope, size } = corpus
    const column = (): Column => newColumn(corpus)
    this.file = { all: column(), title: column(), joined: column() }
    this.chunkScores = new Float32Array(index.chunkFiles.length * VIEWS)
    const lengths = index.fileLengths
    let total = 0
    for (let file = 0; file < inScope.length; file++) total += inScope[file]! * lengths[file]!
    this.averageLength = total / size
  }

  scoreFiles({ files, counts, length }: TermFiles, termRarity: number, weights: TermWeights): void {
    const { all, title, joined } = this.file
    const { fileLengths } = this.corpus.index
    const most = termRarity * (K1 + 1)
    for (let at = 0; at < length; at++) {
      const file = files[at]!
      const score = (most * counts[at]!) / (counts[at]! + lengthNorm(fileLengths[file]!, this.averageLength))
      all[file]! += score * weights.all
      title[file]! += score * weights.title
      joined[file]! += score * weights.joined
    }
  }

  scoreChunks(postings: Int32Array, termRarity: number, { all, title, prose }: TermWeights): void {
    const { chunkScores, scored } = this
    const { chunkLengths } = this.corpus.index
    const most = termRarity * (K1 + 1)
    const empty = chunkNorm(0)
    const perTerm = chunkNorm(1) - empty
    for (let at = 0; at < postings.length; at += 2) {
      const chunk = postings[at]!
      const count = postings[at + 1]!
      const score = (most * count) / (count + empty + perTerm * chunkLengths[chunk]!)
      if (all > 0 && chunkScores[chunk * VIEWS] === 0) scored.push(chunk)
      chunkScores[chunk * VIEWS]! += score * all
      chunkScores[chunk * VIEWS + 1]! += score * title
      chunkScores[chunk * VIEWS + 2]! += score * prose
    }
  }

  bestChunks(): BodyMatch['chunk'] {
    const { chunkScores, scored, corpus } = this
    const { chunkFiles } = corpus.index
    const { inScope } = corpus
    const [all, title, prose] = [newColumn(corpus), newColumn(corpus), newColumn(corpus)]
    for (let at = 0; at < scored.length; at++) {
      const chunk = scored.values[at]!
      const slot = chunk * VIEWS
      const file = chunkFiles[chunk]!
      if (file < 0 || inScope[file] === 0) continue
      if (chunkScores[slot]! > all[file]!) all[file] = chunkScores[slot]!
      if (chunkScores[slot + 1]! > title[file]!) title[file] = chunkScores[slot + 1]!
      if (chunkScores[slot + 2]! > prose[file]!) prose[file] = chunkScores[slot + 2]!
    }
    return { all, title, prose }
  }
}
