import type { Candidate } from './candidates.js'
import { largest } from './linear.js'
import type { BodyMatch } from './signals/body.js'
import type { Task } from './task/task.js'

export function isOnTopic(task: Task, body: BodyMatch, candidates: readonly Candidate[]): boolean {
  if (candidates.some(({ signals }) => signals.mentioned || signals.frame || signals.definesIdentifier)) return true
  const total = [...task.terms].reduce((sum, [term, { title }]) => sum + (title > 0 ? body.rarities.get(term)! : 0), 0)
  return task.long || largest(body.chunkCoverage) / total > 0.4
}
