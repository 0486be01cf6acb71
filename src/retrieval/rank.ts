import type { Confidence } from '../receipt/receipt.js'
import { gatherCandidates } from './candidates.js'
import type { Column, Corpus } from './corpus.js'
import { FILE_WEIGHTS } from './file-weights.js'
import { softmax, weigh, type Signals } from './linear.js'
import { reasonsOf, type Reason } from './reasons.js'
import { applyRules } from './rules.js'
import type { Changes } from './signals/history.js'
import type { Task } from './task/task.js'
import { isOnTopic } from './topic.js'

export interface RankedFile {
  path: string
  /** That this is the file the task needs, if any is. The chances of a ranking add up to one. */
  chance: number
  reasons: Reason[]
}

export interface Ranking {
  /** The leading files, best first. */
  files: RankedFile[]
  /** By file number, 1 where a file matches at all. */
  matching: Uint8Array
  /** How well each file's text matches, from 0 to about 1. */
  match: Column
  rarities: ReadonlyMap<string, number>
  changes: Changes
  /** False when the repository has nothing on the subject. */
  onTopic: boolean
  confidence: Confidence
}

/** The least chance of the top file for each level of confidence. */
const HIGH = 0.7
const MEDIUM = 0.3

export function rankFiles(
  corpus: Corpus,
  task: Task,
  weights: Signals<string> = FILE_WEIGHTS[task.long ? 'long' : 'short'],
): Ranking {
  const { candidates, body, changes, rough, match } = gatherCandidates(corpus, task)
  const chances = softmax(
    applyRules(
      corpus,
      task,
      candidates,
      candidates.map(({ signals }) => weigh(signals, weights)),
    ),
  )
  const files = candidates
    .map((candidate, at) => ({ path: candidate.path, chance: chances[at]!, reasons: reasonsOf(corpus, candidate) }))
    .sort((a, b) => b.chance - a.chance || (a.path < b.path ? -1 : 1))
  const top = files[0]?.chance ?? 0
  return {
    files,
    matching: Uint8Array.from(rough, (score) => Number(score > 0)),
    match,
    rarities: body.rarities,
    changes,
    onTopic: isOnTopic(task, body, candidates),
    confidence: top >= HIGH ? 'high' : top >= MEDIUM ? 'medium' : top > 0 ? 'low' : 'none',
  }
}
