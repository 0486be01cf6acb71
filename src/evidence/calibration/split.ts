import type { Plan, Sample } from './plan.js'

const HELD_OUT_SHARE = 1 / 3

/** With this much feedback, there is enough of it for both parts. */
const FEEDBACK_TO_SHARE = 12

/**
 * The latest of the dated cases are held out, so that none is fitted on what came after it. Among cases of one second,
 * `dated` has the newest first. Of each list without dates, every third case is held out.
 */
export function split(dated: readonly Sample[], undated: readonly Sample[][]): Plan {
  const newestFirst = dated.toSorted((a, b) => b.time! - a.time!)
  const feedback = newestFirst.filter(({ source }) => source === 'feedback')
  // Feedback tends to be later than every commit, and would otherwise all be held out.
  const pacing = feedback.length >= FEEDBACK_TO_SHARE ? feedback : newestFirst
  const lastHeldOut = pacing[Math.ceil(pacing.length * HELD_OUT_SHARE) - 1]
  const cut = lastHeldOut ? newestFirst.indexOf(lastHeldOut) + 1 : 0
  const dealt = (isHeldOut: boolean): Sample[] =>
    undated.flatMap((list) => list.filter((_, at) => (at % 3 === 2) === isHeldOut))
  return {
    heldOut: [...dealt(true), ...newestFirst.slice(0, cut)],
    training: [...dealt(false), ...newestFirst.slice(cut)],
  }
}
