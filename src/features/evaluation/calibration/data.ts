import type { Policy } from '../../../ranking/policy.js'
import type { Comparison, Rate } from '../shared/statistics.js'

export const SOURCES = ['feedback', 'map', 'commits', 'negatives'] as const

/** Why a policy is adopted or not. The first that applies is given. */
export const DECISIONS = [
  'too_few_cases',
  'default_is_best',
  'below_thresholds_in_training',
  'no_clear_gain',
  'below_thresholds_held_out',
  'no_gain_held_out',
  'loses_on_source',
  'adopted',
] as const

export type Decision = (typeof DECISIONS)[number]

export interface Thresholds {
  minimumPositiveRecall: number
  minimumNegativeAbstention: number
}

export interface Rates {
  /** Among the files that pass the gate and the limit. */
  pathRecall: Rate | null
  abstention: Rate | null
}

/** The best policy against the default, on one part of the cases. */
export interface SampleSize extends Comparison {
  best: Rates
  default: Rates
  /** When its first and its last dated case happened, in seconds since 1970. */
  span: [number, number] | null
}

/** What a fit found. It holds only numbers, and no query or path. */
export interface Fit {
  cases: Record<(typeof SOURCES)[number], number>
  thresholds: Thresholds
  /** The best on the training cases, whether or not it is adopted. */
  policy: Policy
  training: SampleSize
  heldOut: SampleSize
  /** The comparison on those commits of both parts that changed source. */
  onSource: Comparison
}

export interface Calibration extends Fit {
  adopted: boolean
  /** A digest of the feedback, the map, the config and the fitted weights. */
  fingerprint: string
  calibratedAt: string
}

export interface CalibrateData extends Calibration {
  decision: Decision
  /** False when `--if-stale` found the stored result fresh. */
  ran: boolean
}
