import type { RankingCandidate } from './candidates.js'
import type { MapGuide } from './guide.js'
import { applyRules } from './rules.js'
import { softmax, weigh } from './scoring/formulas.js'
import type { Task } from './task/task.js'
import type { FileWeights } from './weights.js'

/** For each candidate, that it is the file the task needs, if any is. They add up to one. */
export function chancesOf(
  candidates: readonly RankingCandidate[],
  task: Task,
  changed: ReadonlySet<string>,
  weights: FileWeights,
  guide?: MapGuide,
): number[] {
  const fitted = candidates.map(({ signals, kind }) =>
    weigh(signals, kind === 'source' ? weights.source : weights.other),
  )
  return softmax(applyRules(candidates, task, changed, fitted, guide))
}
