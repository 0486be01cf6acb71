import { newColumn, type Column, type Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'
import { largest, lengthNorm, rarity, saturate } from '../scoring/formulas.js'
import type { Task } from '../task/task.js'

export interface HistoryMatch {
  /** The best commit subject among those that changed the file. */
  best: Column
  /** The sum over those subjects, against the title alone. */
  title: Column
  /** The task names a commit, or the number in a commit's subject. */
  cited: Column
  /** As `title`, over the commits that were about the file's own kind. */
  own: Column
  /** By commit, how well its subject matches the title. */
  subjects: Float64Array
}

const AVERAGE_SUBJECT = 10

/** Scores commit subjects against the task, and passes each score on to the commit's files. */
export function matchHistory(corpus: Corpus, task: Task, changes: FileHistory): HistoryMatch {
  const column = (): Column => newColumn(corpus)
  const { firstChanges, changes: changedPaths } = corpus.history
  const { all, title } = scoreCommits(corpus.history, corpus.history.subjectLengths, AVERAGE_SUBJECT, task)
  const match = { best: column(), title: column(), cited: column(), own: column(), subjects: title }
  const { commitKinds, fileKinds } = changes
  const cited = citedCommits(corpus, task)
  const topAll = largest(all, Number.EPSILON)
  const topTitle = largest(title, Number.EPSILON)
  for (let commit = 0; commit < all.length; commit++) {
    const isCited = cited.has(commit)
    if (all[commit] === 0 && !isCited) continue
    const from = firstChanges[commit]!
    const to = firstChanges[commit + 1]!
    const share = 1 / Math.sqrt(to - from)
    const score = (all[commit]! / topAll) * Math.sqrt(share)
    const titleScore = (title[commit]! / topTitle) ** 3 * share
    for (let at = from; at < to; at++) {
      const file = changes.fileOfPath[changedPaths[at]!]!
      if (file < 0) continue
      if (score > match.best[file]!) match.best[file] = score
      match.title[file]! += titleScore
      if (commitKinds[commit] === fileKinds[file]) match.own[file]! += titleScore
      if (isCited) match.cited[file] = Math.max(match.cited[file]!, share)
    }
  }
  return match
}

/** BM25 of each commit's text. `lengths` are in terms. */
export function scoreCommits(
  history: Pick<Corpus['history'], 'postings'>,
  lengths: Int32Array,
  averageLength: number,
  task: Task,
): { all: Float64Array; title: Float64Array } {
  const scores = { all: new Float64Array(lengths.length), title: new Float64Array(lengths.length) }
  for (const [term, weights] of task.terms) {
    const postings = history.postings(term)
    const termRarity = rarity(postings.length / 2, lengths.length)
    for (let at = 0; at < postings.length; at += 2) {
      const commit = postings[at]!
      const score = termRarity * saturate(postings[at + 1]!, lengthNorm(lengths[commit]!, averageLength))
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
