import { lengthNorm, rarity, saturate } from '../bm25.js'
import { newColumn, type Column, type Corpus } from '../corpus.js'
import { largest } from '../linear.js'
import type { Task } from '../task/task.js'

export interface HistoryMatch {
  /** The best commit subject among those that changed the file. */
  best: Column
  /** The sum over those subjects, against the title alone. */
  title: Column
  /** The task names a commit, or the number in a commit's subject. */
  cited: Column
  churn: Column
  recency: Column
}

const AVERAGE_SUBJECT = 10
const RECENT_COMMITS = 200

/** The history, with its paths turned into today's file numbers. */
export class Changes {
  private readonly files: Int32Array

  constructor(private readonly corpus: Corpus) {
    const { history, index } = corpus
    const numbers = history.paths.map((path) => index.fileOf(path) ?? -1)
    this.files = history.changes.map((path) => numbers[path]!)
  }

  /** -1 stands for a file that is gone. */
  filesOf(commit: number): Int32Array {
    const { firstChanges } = this.corpus.history
    return this.files.subarray(firstChanges[commit], firstChanges[commit + 1])
  }

  /** For each file, the share of the commits to `file` that changed it too. Few commits earn less trust. */
  companionsOf(file: number): Map<number, number> {
    const { firstChanges } = this.corpus.history
    const together = new Map<number, number>()
    let commits = 0
    let commit = 0
    for (let at = this.files.indexOf(file); at >= 0; at = this.files.indexOf(file, at + 1)) {
      while (firstChanges[commit + 1]! <= at) commit++
      commits++
      for (const other of this.filesOf(commit)) {
        if (other >= 0 && other !== file) together.set(other, (together.get(other) ?? 0) + 1)
      }
    }
    for (const [other, count] of together) together.set(other, count / (commits + 2))
    return together
  }
}

/** Scores commit subjects against the task, and passes each score on to the commit's files. */
export function matchHistory(corpus: Corpus, task: Task, changes: Changes): HistoryMatch {
  const column = (): Column => newColumn(corpus)
  const match = { best: column(), title: column(), cited: column(), churn: column(), recency: column() }
  const { all, title } = scoreSubjects(corpus, task)
  const cited = citedCommits(corpus, task)
  const topAll = largest(all, Number.EPSILON)
  const topTitle = largest(title, Number.EPSILON)
  for (let commit = 0; commit < all.length; commit++) {
    const files = changes.filesOf(commit)
    const share = 1 / Math.sqrt(files.length)
    const score = (all[commit]! / topAll) * Math.sqrt(share)
    const titleScore = (title[commit]! / topTitle) ** 3 * share
    const isCited = cited.has(commit)
    for (let at = 0; at < files.length; at++) {
      const file = files[at]!
      if (file < 0) continue
      match.best[file] = Math.max(match.best[file]!, score)
      match.title[file]! += titleScore
      if (isCited) match.cited[file] = Math.max(match.cited[file]!, share)
      if (match.churn[file] === 0) match.recency[file] = Math.exp(-commit / RECENT_COMMITS)
      match.churn[file]! += share
    }
  }
  return match
}

function scoreSubjects({ history }: Corpus, task: Task): { all: Float64Array; title: Float64Array } {
  const scores = { all: new Float64Array(history.count), title: new Float64Array(history.count) }
  for (const [term, weights] of task.terms) {
    const postings = history.postings(term)
    const termRarity = rarity(postings.length / 2, history.count)
    for (let at = 0; at < postings.length; at += 2) {
      const commit = postings[at]!
      const score =
        termRarity * saturate(postings[at + 1]!, lengthNorm(history.subjectLengths[commit]!, AVERAGE_SUBJECT))
      scores.all[commit]! += score * Math.max(weights.all, weights.joined)
      scores.title[commit]! += score * weights.title
    }
  }
  return scores
}

function citedCommits({ history }: Corpus, task: Task): Set<number> {
  const shas = task.shas.length > 0 ? history.shas() : []
  const bySha = task.shas.map((start) => shas.findIndex((sha) => sha.startsWith(start)))
  const byNumber = task.numbers.flatMap((number) => [...history.postings(number)].filter((_, at) => at % 2 === 0))
  return new Set([...bySha, ...byNumber])
}
