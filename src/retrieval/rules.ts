import type { Candidate } from './candidates.js'
import { largest } from './linear.js'
import type { Task } from './task/task.js'

/** In the units of a score: each point makes a file e times likelier. */
const CHANGED_LIFT = 1.5
const LEAD = 1
const DEFINITION_LEAD = 3

/** A file of the kind that was asked for leads only if its text matches at least this share as well as the best. */
const LEAST_ASKED_MATCH = 0.4

/** With no more terms of prose than this around it, a stack trace is all that a task has to say. */
const MOST_AROUND_A_TRACE = 15

/** What users may rely on, whatever the fitted weights say. Later rules win. */
export function applyRules(
  candidates: readonly Candidate[],
  task: Task,
  changed: ReadonlySet<string>,
  fitted: readonly number[],
): number[] {
  let scores = fitted.map((score, at) => score + (changed.has(candidates[at]!.path) ? CHANGED_LIFT : 0))
  /** Raises a group until its best leads the rest. The order within it stays. */
  const putFirst = (accepts: (candidate: Candidate) => unknown, lead = LEAD): void => {
    const group = scores.filter((_, at) => accepts(candidates[at]!))
    const rival = largest(
      scores.filter((_, at) => !accepts(candidates[at]!)),
      -Infinity,
    )
    const lift = Math.max(rival + lead - largest(group, -Infinity), 0)
    if (group.length > 0) scores = scores.map((score, at) => (accepts(candidates[at]!) ? score + lift : score))
  }
  const isSource = ({ role }: Candidate): boolean => role === 'source'
  const preferringSource = (accepts: (candidate: Candidate) => unknown) =>
    candidates.some((candidate) => accepts(candidate) && isSource(candidate))
      ? (candidate: Candidate) => accepts(candidate) && isSource(candidate)
      : accepts

  if (isBareTrace(task)) putFirst(({ signals }) => signals.innermostFrame)
  if (task.long) return scores
  const quotes = ({ verbatim }: Candidate): boolean => verbatim
  putFirst(task.identifier ? (candidate) => quotes(candidate) && isSource(candidate) : preferringSource(quotes))
  putFirst(
    ({ role, signals }) => task.asks.has(role) && Math.max(signals.fileTitle, signals.nameTitle) >= LEAST_ASKED_MATCH,
  )
  putFirst(
    preferringSource(({ signals }) => signals.definesIdentifier),
    DEFINITION_LEAD,
  )
  if (task.asks.size === 0 || task.identifier) putFirst(preferringSource(({ signals }) => signals.mentioned))
  return scores
}

function isBareTrace({ frames, terms }: Task): boolean {
  return frames.length > 0 && [...terms.values()].filter(({ prose }) => prose > 0).length <= MOST_AROUND_A_TRACE
}
