import { dialectOf } from '../languages/lookup.js'
import type { RankingCandidate } from './candidates.js'
import { liftOf, standingIn, type MapGuide } from './guide.js'
import { largest } from './scoring/formulas.js'
import type { Task } from './task/task.js'

/** In the units of a score: each point makes a file e times likelier. */
const CHANGED_LIFT = 1.5
const LEAD = 1
const DEFINITION_LEAD = 3

/** A file of the kind that was asked for leads only if its text matches at least this share as well as the best. */
const LEAST_ASKED_MATCH = 0.4

/** With no more terms of prose than this around it, a stack trace is all that a task has to say. */
const MOST_AROUND_A_TRACE = 15

/** The best of the group comes `lead` ahead of every other candidate. The order within the group stays. */
interface Rule {
  group: RankingCandidate[]
  lead?: number
}

/** What users may rely on, whatever the fitted weights say. */
export function applyRules(
  candidates: readonly RankingCandidate[],
  task: Task,
  changed: ReadonlySet<string>,
  fitted: readonly number[],
  guide?: MapGuide,
): number[] {
  let scores = candidates.map(
    ({ path }, at) => fitted[at]! + (changed.has(path) ? CHANGED_LIFT : 0) + (guide ? liftOf(guide, path) : 0),
  )
  for (const { group, lead = LEAD } of rulesFor(task, candidates, guide)) {
    if (group.length === 0) continue
    const inGroup = candidates.map((candidate) => group.includes(candidate))
    const bestOf = (side: boolean): number =>
      largest(
        scores.filter((_, at) => inGroup[at] === side),
        -Infinity,
      )
    const lift = Math.max(bestOf(false) + lead - bestOf(true), 0)
    scores = scores.map((score, at) => (inGroup[at] ? score + lift : score))
  }
  return scores
}

/** The rules that apply to a task. A later one wins over an earlier. */
function rulesFor(task: Task, candidates: readonly RankingCandidate[], guide: MapGuide | undefined): Rule[] {
  const trace = { group: isBareTrace(task) ? candidates.filter(({ signals }) => signals.innermostFrame) : [] }
  if (task.long) return [trace]
  const quoting = candidates.filter(({ verbatim }) => verbatim)
  const asked = candidates.filter(({ role, signals }) => task.asks.has(role) && signals.titleMatch >= LEAST_ASKED_MATCH)
  const defining = candidates.filter(({ signals }) => signals.definesIdentifier)
  // "Tests for cart.ts" mentions one file and asks for another.
  const mentioned = task.asks.size > 0 && !task.identifier ? [] : candidates.filter(({ signals }) => signals.mentioned)
  const having = (...standings: unknown[]): RankingCandidate[] =>
    guide?.share === 1 ? candidates.filter(({ path }) => standings.includes(standingIn(guide, path))) : []
  const named = [{ group: having('within', 'pointed') }, { group: having('pointed') }]
  // `billing` is the domain even where a variable has that name, and `Billing` is the class.
  const isPlainWord = !/[A-Z_.(]/.test(task.text)
  return [
    trace,
    { group: task.identifier ? quoting.filter(isSource) : preferringSource(quoting) },
    ...named,
    { group: asked },
    { group: isPlainWord && having('pointed').length > 0 ? [] : preferringOrigin(defining), lead: DEFINITION_LEAD },
    { group: preferringSource(mentioned) },
  ]
}

/** A contract comes before the code that is generated from it, and any code before a key or a selector of that name. */
function preferringOrigin(definers: RankingCandidate[]): RankingCandidate[] {
  const source = preferringSource(definers)
  const contracts = source.filter(({ path }) => dialectOf(path)?.isContract)
  return [contracts, source.filter(({ path }) => !dialectOf(path)?.isData)].find(({ length }) => length > 0) ?? source
}

function isBareTrace({ frames, terms }: Task): boolean {
  return frames.length > 0 && [...terms.values()].filter(({ prose }) => prose > 0).length <= MOST_AROUND_A_TRACE
}

function isSource({ role }: RankingCandidate): boolean {
  return role === 'source'
}

export function preferringSource(group: RankingCandidate[]): RankingCandidate[] {
  return group.some(isSource) ? group.filter(isSource) : group
}
