import type { Candidate } from './candidates.js'
import { largest } from './linear.js'
import type { Task } from './task/task.js'

/** In the units of a score: each point makes a file e times likelier. */
const CHANGED_LIFT = 1.5
const LEAD = 1

/** A file of the kind that was asked for leads only if its text matches at least this share as well as the best. */
const LEAST_ASKED_MATCH = 0.4

/** What users may rely on, whatever the fitted weights say. Later rules win. */
export function applyRules(
  candidates: readonly Candidate[],
  task: Task,
  changed: ReadonlySet<string>,
  fitted: readonly number[],
): number[] {
  let scores = fitted.map((score, at) => score + (changed.has(candidates[at]!.path) ? CHANGED_LIFT : 0))
  if (task.long) return scores
  /** Raises a group until its best leads the rest. The order within it stays. */
  const putFirst = (accepts: (candidate: Candidate) => unknown): void => {
    const group = scores.filter((_, at) => accepts(candidates[at]!))
    const rival = largest(
      scores.filter((_, at) => !accepts(candidates[at]!)),
      -Infinity,
    )
    const lift = Math.max(rival + LEAD - largest(group, -Infinity), 0)
    if (group.length > 0) scores = scores.map((score, at) => (accepts(candidates[at]!) ? score + lift : score))
  }
  const isSource = ({ role }: Candidate): boolean => role === 'source'
  const preferringSource = (accepts: (candidate: Candidate) => unknown) =>
    candidates.some((candidate) => accepts(candidate) && isSource(candidate))
      ? (candidate: Candidate) => accepts(candidate) && isSource(candidate)
      : accepts

  putFirst(preferringSource(({ verbatim }) => verbatim))
  putFirst(
    ({ role, signals }) => task.asks.has(role) && Math.max(signals.fileTitle, signals.nameTitle) >= LEAST_ASKED_MATCH,
  )
  putFirst(preferringSource(({ signals }) => signals.definesIdentifier))
  if (task.asks.size === 0 || task.identifier) putFirst(preferringSource(({ signals }) => signals.mentioned))
  return scores
}
