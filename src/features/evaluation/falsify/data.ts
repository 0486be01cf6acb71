import type { Policy } from '../../../ranking/policy.js'
import type { Decision } from '../calibration/data.js'
import type { AnswerRates } from '../shared/cases.js'
import type { Comparison } from '../shared/statistics.js'

export const ARMS = ['fixed', 'calibrated', 'placebo'] as const
export const VERDICTS = ['falsified', 'inconclusive', 'survives-this-test'] as const
export const GROUNDS = [
  'less_safe',
  'abstains_less',
  'loses_to_fixed',
  'loses_to_placebo',
  'placebo_does_as_well',
  'nothing_adopted',
  'no_clear_difference',
  'beats_both',
] as const

export type Arm = (typeof ARMS)[number]

export interface Trained {
  /** The best on its training cases. The arm uses it only if the decision is `adopted`. */
  policy: Policy
  decision: Decision
}

export interface TargetResult {
  id: string
  cases: number
  /** Of the revisions that were searched, and of uncommitted changes where the work tree was. */
  snapshotFingerprint: string
  calibrationCases: number
  calibrated: Trained
  placebo: Trained
  arms: Record<Arm, Pick<AnswerRates, 'caseSuccess' | 'abstention' | 'safety'>>
}

export interface FalsifyData {
  verdict: (typeof VERDICTS)[number]
  ground: (typeof GROUNDS)[number]
  cases: number
  suiteFingerprint: string
  arms: Record<Arm, AnswerRates>
  /** How `calibrated` compares with fixed gating, case by case. */
  againstFixed: Comparison
  againstPlacebo: Comparison
  /** Of each target's best policy, had it been adopted whatever the decision. It has no part in the verdict. */
  bestAgainstFixed: Comparison
  targets: TargetResult[]
  /** With `--record-evidence`: the file that was written. */
  evidence?: string
}
