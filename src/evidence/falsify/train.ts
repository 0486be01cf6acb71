import type { Progress } from '../../indexing/refresh.js'
import { decisionOn, fitPolicy } from '../calibration/fit.js'
import { gatherCases } from '../calibration/gather.js'
import { scoresOf } from '../calibration/grid.js'
import type { Sample } from '../calibration/plan.js'
import { settingsOf } from '../calibration/settings.js'
import type { Revisions } from '../revisions.js'
import type { Target } from '../suite/read.js'
import type { TargetResult, Trained } from './data.js'

/** Calibrates as it could have been done before the target's earliest case, and again on rotated labels. Stores nothing. */
export async function trainArms(
  { repository, cases, earliest }: Target,
  revisions: Revisions,
  maxCases: number | undefined,
  onProgress: Progress | undefined,
): Promise<Pick<TargetResult, 'calibrationCases' | 'calibrated' | 'placebo'>> {
  const { most, thresholds, feedback: all, warnings } = settingsOf(repository, { maxCases })
  for (const warning of warnings) revisions.warnings.add(warning)
  const feedback = all.filter(({ recordedAt }) => Date.parse(recordedAt) / 1000 <= (earliest?.time ?? Infinity))
  const materials = { most, feedback, commit: earliest?.commit, withheld: cases.map(({ query }) => query) }
  const { plan, selections } = await gatherCases(revisions, materials, onProgress)
  const trainedOn = (labels: ReadonlyMap<Sample, string[]>): Trained => {
    const labelled = (one: Sample): Sample => ({ ...one, expectedPaths: labels.get(one) ?? one.expectedPaths })
    const fit = fitPolicy(plan, (one) => scoresOf(labelled(one), selections.get(one)!), thresholds)
    return { policy: fit.policy, decision: decisionOn(fit) }
  }
  return {
    calibrationCases: selections.size,
    calibrated: trainedOn(new Map()),
    placebo: trainedOn(rotated(plan.training)),
  }
}

/** Each positive case gets another's paths. By half the list, since neighbouring commits often change the same files. */
function rotated(samples: readonly Sample[]): Map<Sample, string[]> {
  const positives = samples.filter(({ kind }) => kind === 'positive')
  const shift = Math.ceil(positives.length / 2)
  return new Map(positives.map((one, at) => [one, positives[(at + shift) % positives.length]!.expectedPaths]))
}
