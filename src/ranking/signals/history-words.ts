import { newColumn, type Column, type Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'
import type { Task } from '../task/task.js'
import { surplus } from './density.js'

const PRIOR_COMMITS = 10

/** How much more often the commits to a file use the task's words than other commits do. */
export function matchHistoryWords(corpus: Corpus, task: Task, { fileOfPath }: FileHistory): Column {
  const { history } = corpus
  const { firstChanges, changes, firstCommits } = history
  const scores = newColumn(corpus)
  const counts = new Float64Array(fileOfPath.length)
  for (const [term, { prose }] of task.terms) {
    if (prose === 0) continue
    const postings = history.postings(term)
    const paths: number[] = []
    for (let at = 0; at < postings.length; at += 2) {
      const from = firstChanges[postings[at]!]!
      const to = firstChanges[postings[at]! + 1]!
      for (let change = from; change < to; change++) {
        const path = changes[change]!
        if (counts[path] === 0) paths.push(path)
        counts[path]! += 1 / Math.sqrt(to - from)
      }
    }
    const usualRate = (postings.length / 2 + 0.5) / (history.count + 1)
    for (const path of paths) {
      // A commit's share is about a half.
      const commits = (firstCommits[path + 1]! - firstCommits[path]!) / 2
      if (fileOfPath[path]! >= 0)
        scores[fileOfPath[path]!]! += prose * surplus(counts[path]!, commits, usualRate, PRIOR_COMMITS)
      counts[path] = 0
    }
  }
  return scores
}
