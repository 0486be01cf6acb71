import type { Confidence } from '../output/receipt.js'
import type { RankingCandidate } from './candidates.js'
import { weigh, type Signals } from './scoring/formulas.js'

/**
 * The chances compare files with each other. They cannot see that all of them miss a word of the task, nor how often
 * the right file of such a task is no candidate at all.
 */
export const CONFIDENCE_EVIDENCE = ['lead', 'cover', 'pointedAt'] as const
export const CONFIDENCE_TRAITS = ['always', 'long', 'longLead', 'notSource', 'unknownWords', 'size'] as const

export type ConfidenceSignal = (typeof CONFIDENCE_EVIDENCE | typeof CONFIDENCE_TRAITS)[number]

/** The least chance that the first file is right, for each level. */
const HIGH = 0.8
const MEDIUM = 0.35

/** Beyond this, a lead says no more. */
const MOST_CHANCE = 0.995

export function confidenceSignals(
  { signals, kind, chance }: RankingCandidate & { chance: number },
  { long, size, unknownWords }: { long: boolean; size: number; unknownWords: number },
): Record<ConfidenceSignal, number> {
  const bounded = Math.min(chance, MOST_CHANCE)
  const lead = Math.log(bounded / (1 - bounded))
  return {
    lead,
    cover: signals.cover,
    pointedAt: Number(signals.definesIdentifier + signals.mentioned > 0),
    always: 1,
    long: Number(long),
    longLead: long ? lead : 0,
    notSource: Number(kind !== 'source'),
    unknownWords,
    size: Math.log1p(size) / 8,
  }
}

export function confidenceOf(signals: Signals<ConfidenceSignal>, weights: Signals<string>): Confidence {
  const chance = 1 / (1 + Math.exp(-weigh(signals, weights)))
  return chance >= HIGH ? 'high' : chance >= MEDIUM ? 'medium' : 'low'
}
