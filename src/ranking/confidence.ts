import type { Confidence } from '../output/receipt.js'
import type { RankingCandidate } from './candidates.js'
import { weigh, type Signals } from './scoring/formulas.js'

/** A runner-up that is there because the first file leads to it is less of a rival than its chance says. */
export const CONFIDENCE_EVIDENCE = ['lead', 'nameDensity', 'rivalImported', 'rivalChangesWith'] as const
export const CONFIDENCE_TRAITS = ['always', 'notSource'] as const

export type ConfidenceSignal = (typeof CONFIDENCE_EVIDENCE | typeof CONFIDENCE_TRAITS)[number]

/** The least chance that the first file is right, for each level. */
const HIGH = 0.82
const MEDIUM = 0.35

/** The signals compare files with each other, and cannot see that all of them miss a word of the task. */
const UNKNOWN_WORD_DOUBT = 0.8

/** Beyond this, a lead says no more. */
const MOST_CHANCE = 0.995

type Ranked = RankingCandidate & { chance: number }

export function confidenceSignals(first: Ranked, second: Ranked | undefined): Record<ConfidenceSignal, number> {
  const chance = Math.min(first.chance, MOST_CHANCE)
  return {
    lead: Math.log(chance / (1 - chance)),
    nameDensity: first.signals.nameDensity,
    rivalImported: second?.signals.imported ?? 0,
    rivalChangesWith: second?.signals.changesWith ?? 0,
    always: 1,
    notSource: Number(first.kind !== 'source'),
  }
}

export function confidenceOf(
  signals: Signals<ConfidenceSignal>,
  unknownWords: number,
  weights: Signals<string>,
): Confidence {
  const chance = UNKNOWN_WORD_DOUBT ** unknownWords / (1 + Math.exp(-weigh(signals, weights)))
  return chance >= HIGH ? 'high' : chance >= MEDIUM ? 'medium' : 'low'
}
