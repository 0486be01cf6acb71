import type { Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'
import type { Task } from '../task/task.js'
import { surplus } from './density.js'

const PRIOR_COMMITS = 10

/** By position among `files`: how much more often the commits to a file use the task's words than other commits do. */
export function matchHistoryWords(
  { history }: Corpus,
  task: Task,
  changes: FileHistory,
  files: readonly number[],
): number[] {
  const { firstChanges } = history
  const commits = files.map((file) => changes.commitsOf(file))
  const changedBy = new Array<number[] | undefined>(history.count)
  commits.forEach((own, position) => {
    for (const commit of own) (changedBy[commit] ??= []).push(position)
  })
  const scores = files.map(() => 0)
  for (const [term, { prose }] of task.terms) {
    if (prose === 0) continue
    const postings = history.postings(term)
    const counts = new Map<number, number>()
    for (let at = 0; at < postings.length; at += 2) {
      const commit = postings[at]!
      const positions = changedBy[commit]
      if (!positions) continue
      const share = 1 / Math.sqrt(firstChanges[commit + 1]! - firstChanges[commit]!)
      for (const position of positions) counts.set(position, (counts.get(position) ?? 0) + share)
    }
    const usualRate = (postings.length / 2 + 0.5) / (history.count + 1)
    // A commit's share is about a half.
    for (const [position, count] of counts)
      scores[position]! += prose * surplus(count, commits[position]!.length / 2, usualRate, PRIOR_COMMITS)
  }
  return scores
}
