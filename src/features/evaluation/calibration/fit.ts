import { isDeepStrictEqual } from 'node:util'
import { roleOf } from '../../../code/files/roles.js'
import { DEFAULT_POLICY } from '../../../ranking/policy.js'
import { sumOf } from '../../../util/collections.js'
import { compare, rateOf, standingOf } from '../shared/statistics.js'
import { SOURCES, type Decision, type Fit, type SampleSize, type Rates, type Thresholds } from './data.js'
import { GRID, type Score } from './grid.js'
import type { CalibrationPlan, Sample } from './plan.js'

/** Positive and negative cases. With fewer, one case would decide. */
export const FEWEST = { training: { positive: 8, negative: 2 }, heldOut: { positive: 4, negative: 1 } }

/** Picks on the training cases alone. The held-out ones only judge that pick. */
export function fitPolicy(
  plan: CalibrationPlan,
  scoresOf: (one: Sample) => readonly Score[],
  thresholds: Thresholds,
): Fit {
  const scores = new Map([...plan.training, ...plan.heldOut].map((one) => [one, scoresOf(one)]))
  const merits = (samples: Sample[], policy: number): number[] => samples.map((one) => scores.get(one)![policy]![1])
  const ratesOf = (samples: Sample[], policy: number): Rates => {
    const passed = (kind: Sample['kind']): number[] =>
      samples.filter((one) => one.kind === kind).map((one) => scores.get(one)![policy]![0])
    return { pathRecall: rateOf(passed('positive')), abstention: rateOf(passed('negative')) }
  }
  const standings = GRID.map((_, policy) => ({
    policy,
    clears: Number(clears(ratesOf(plan.training, policy), thresholds)),
    merit: sumOf(merits(plan.training, policy)),
  }))
  const best = standings.sort((a, b) => b.clears - a.clears || b.merit - a.merit)[0]!.policy
  const partOf = (samples: Sample[]): SampleSize => {
    const times = samples.flatMap(({ time }) => time ?? [])
    return {
      best: ratesOf(samples, best),
      default: ratesOf(samples, 0),
      ...compare(merits(samples, best), merits(samples, 0)),
      span: times.length > 0 ? [Math.min(...times), Math.max(...times)] : null,
    }
  }
  const counts = SOURCES.map((name) => [name, [...scores.keys()].filter(({ source }) => source === name).length])
  const cases = Object.fromEntries(counts) as Fit['cases']
  const toSource = [...scores.keys()].filter(isCommitToSource)
  return {
    cases,
    thresholds,
    policy: GRID[best]!,
    training: partOf(plan.training),
    heldOut: partOf(plan.heldOut),
    onSource: compare(merits(toSource, best), merits(toSource, 0)),
  }
}

export function decisionOn(fit: Fit): Decision {
  const { policy, thresholds, training, heldOut, onSource } = fit
  const hasEnough = (part: keyof typeof FEWEST): boolean =>
    (fit[part].best.pathRecall?.cases ?? 0) >= FEWEST[part].positive &&
    (fit[part].best.abstention?.cases ?? 0) >= FEWEST[part].negative
  if (!hasEnough('training') || !hasEnough('heldOut')) return 'too_few_cases'
  if (isDeepStrictEqual(policy, DEFAULT_POLICY)) return 'default_is_best'
  if (!clears(training.best, thresholds)) return 'below_thresholds_in_training'
  // The best of many policies nearly always gains something by chance.
  if (standingOf(training) !== 'better') return 'no_clear_gain'
  if (!clears(heldOut.best, thresholds)) return 'below_thresholds_held_out'
  const holdsUp = (rate: keyof Rates): boolean => heldOut.best[rate]!.rate >= heldOut.default[rate]!.rate
  if (heldOut.wins <= heldOut.losses || !holdsUp('pathRecall') || !holdsUp('abstention')) return 'no_gain_held_out'
  // Small edits to docs and tests are a far larger share of commits than of questions, and must not outvote the code.
  return onSource.losses > onSource.wins ? 'loses_on_source' : 'adopted'
}

function isCommitToSource({ source, expectedPaths }: Sample): boolean {
  return source === 'commits' && expectedPaths.some((path) => roleOf(path) === 'source')
}

function clears({ pathRecall, abstention }: Rates, thresholds: Thresholds): boolean {
  return (
    (pathRecall?.rate ?? 0) >= thresholds.minimumPositiveRecall &&
    (abstention?.rate ?? 0) >= thresholds.minimumNegativeAbstention
  )
}
