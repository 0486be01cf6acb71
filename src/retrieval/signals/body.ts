import { Field } from '../../indexing/fields.js'
import { lengthNorm, rarity, saturate } from '../bm25.js'
import { newColumn, type Column, type Corpus } from '../corpus.js'
import type { Task, TermWeights } from '../task/task.js'

export interface BodyMatch {
  /** BM25 of the whole file, for each view of the task. */
  file: Record<keyof TermWeights, Column>
  /** BM25 of the file's best chunk. */
  chunk: Record<'all' | 'title' | 'prose' | 'code', Column>
  /** The rarity of the title's terms that occur in the file, and in its best chunk. */
  fileCoverage: Column
  chunkCoverage: Column
  /** Of every term of the task, also those that no file holds. */
  rarities: Map<string, number>
  /** The terms that some file in scope holds. */
  present: Set<string>
}

const CHUNK_LENGTH_MATTERS = Number(process.env.CB ?? 0.5)

/** Scores every file in scope against the task's terms, in one pass over their postings. */
export function matchBody(corpus: Corpus, task: Task): BodyMatch {
  const scorer = new BodyScorer(corpus)
  const rarities = new Map<string, number>()
  const present = new Set<string>()
  for (const [term, weights] of task.terms) {
    const postings = corpus.index.postings(Field.body, term)
    const having = scorer.countInFiles(postings)
    const termRarity = rarity(scorer.sourceHaving, scorer.sourceCount)
    rarities.set(term, termRarity)
    if (having === 0) continue
    present.add(term)
    scorer.scoreFiles(having, termRarity, weights)
    scorer.scoreChunks(postings, termRarity, weights)
  }
  const [all, title, prose, code, chunkCoverage] = scorer.bestChunks() as [Column, Column, Column, Column, Column]
  return {
    file: scorer.file,
    chunk: { all, title, prose, code },
    fileCoverage: scorer.fileCoverage,
    chunkCoverage,
    rarities,
    present,
  }
}

/** Each chunk has four views' scores and a coverage, side by side. */
const CHUNK_FIGURES = 5

class BodyScorer {
  readonly file: BodyMatch['file']
  readonly fileCoverage: Column
  sourceCount = 0
  sourceHaving = 0
  private readonly counted: Uint8Array
  private readonly fileNorms: Column
  private readonly averageChunk: number
  private readonly chunkFigures: Float32Array
  /** The files that hold the current term, and how often. */
  private readonly holders: Int32Array
  private readonly counts: Int32Array

  constructor(private readonly corpus: Corpus) {
    const { index, inScope } = corpus
    const column = (): Column => newColumn(corpus)
    this.file = { all: column(), title: column(), prose: column(), code: column(), joined: column() }
    this.fileCoverage = column()
    this.holders = new Int32Array(index.paths.length)
    this.counts = new Int32Array(index.paths.length)
    this.chunkFigures = new Float32Array(index.chunkFiles.length * CHUNK_FIGURES)
    this.counted = inScope.map((within, file) =>
      Number(within && (process.env.SRC ? index.roles[file] === 'source' : true)),
    )
    let length = 0
    for (let file = 0; file < inScope.length; file++) {
      this.sourceCount += this.counted[file]!
      length += this.counted[file]! * index.fileLengths[file]!
    }
    this.fileNorms = column().map((_, file) =>
      lengthNorm(index.fileLengths[file]!, length / this.sourceCount, Number(process.env.FB ?? 0.75)),
    )
    this.averageChunk = 80
  }

  countInFiles(postings: Int32Array): number {
    const { holders, counts } = this
    const { index, inScope } = this.corpus
    const { chunkFiles } = index
    let having = 0
    let last = -1
    this.sourceHaving = 0
    for (let at = 0; at < postings.length; at += 2) {
      const file = chunkFiles[postings[at]!]!
      if (file < 0 || inScope[file] === 0) continue
      if (file !== last) {
        holders[having] = last = file
        counts[having++] = 0
        this.sourceHaving += this.counted[file]!
      }
      counts[having - 1]! += postings[at + 1]!
    }
    return having
  }

  scoreFiles(having: number, termRarity: number, weights: TermWeights): void {
    const { all, title, prose, code, joined } = this.file
    for (let at = 0; at < having; at++) {
      const file = this.holders[at]!
      const score = termRarity * saturate(this.counts[at]!, this.fileNorms[file]!)
      all[file]! += score * weights.all
      title[file]! += score * weights.title
      prose[file]! += score * weights.prose
      code[file]! += score * weights.code
      joined[file]! += score * weights.joined
      if (weights.title > 0) this.fileCoverage[file]! += termRarity
    }
  }

  scoreChunks(postings: Int32Array, termRarity: number, { all, title, prose, code }: TermWeights): void {
    const { chunkFigures: figures, averageChunk } = this
    const { chunkLengths } = this.corpus.index
    const covered = title > 0 ? termRarity : 0
    for (let at = 0; at < postings.length; at += 2) {
      const chunk = postings[at]!
      const score =
        termRarity * saturate(postings[at + 1]!, lengthNorm(chunkLengths[chunk]!, averageChunk, CHUNK_LENGTH_MATTERS))
      const slot = chunk * CHUNK_FIGURES
      figures[slot]! += score * all
      figures[slot + 1]! += score * title
      figures[slot + 2]! += score * prose
      figures[slot + 3]! += score * code
      figures[slot + 4]! += covered
    }
  }

  bestChunks(): Column[] {
    const { index, inScope } = this.corpus
    const { chunkFigures: figures } = this
    const best = Array.from({ length: CHUNK_FIGURES }, () => newColumn(this.corpus))
    for (let chunk = 0; chunk < index.chunkFiles.length; chunk++) {
      const file = index.chunkFiles[chunk]!
      if (figures[chunk * CHUNK_FIGURES] === 0 || file < 0 || inScope[file] === 0) continue
      for (let figure = 0; figure < CHUNK_FIGURES; figure++) {
        const value = figures[chunk * CHUNK_FIGURES + figure]!
        if (value > best[figure]![file]!) best[figure]![file] = value
      }
    }
    return best
  }
}
