import { sumOf } from '../../../util/collections.js'

/** A share of cases, with its 95% interval. */
export interface Rate {
  rate: number
  low: number
  high: number
  cases: number
}

/** One side against another on the same cases. */
export interface Comparison {
  wins: number
  losses: number
  ties: number
  /** The chance of at least this many wins, if wins and losses were equally likely. */
  p: number
}

const SIGNIFICANT = 0.05

const Z = 1.959964

/** Wilson's interval; null without cases. A value between 0 and 1 varies less than a 0 or a 1, so it errs on the wide side. */
export function rateOf(values: readonly (number | boolean)[]): Rate | null {
  const cases = values.length
  if (cases === 0) return null
  const rate = meanOf(values.map(Number))
  const centre = rate + Z ** 2 / (2 * cases)
  const spread = Z * Math.sqrt((rate * (1 - rate)) / cases + Z ** 2 / (4 * cases ** 2))
  const bound = (side: number): number => rounded(Math.max((centre + side * spread) / (1 + Z ** 2 / cases), 0))
  return { rate: rounded(rate), low: bound(-1), high: bound(1), cases }
}

/** The exact one-sided sign test. */
export function signTest(wins: number, losses: number): number {
  const pairs = wins + losses
  // In logarithms: past a thousand pairs, 2 to that power is no longer a number.
  let logChance = -pairs * Math.LN2
  let tail = 0
  for (let lost = 0; lost <= losses; lost++) {
    tail += Math.exp(logChance)
    logChance += Math.log((pairs - lost) / (lost + 1))
  }
  return Math.min(tail, 1)
}

/** Scores of the same cases in the same order; the higher wins. */
export function compare(ours: readonly number[], theirs: readonly number[]): Comparison {
  const wins = ours.filter((score, at) => score > theirs[at]!).length
  const losses = ours.filter((score, at) => score < theirs[at]!).length
  return { wins, losses, ties: ours.length - wins - losses, p: Number(signTest(wins, losses).toPrecision(6)) }
}

/** What the sign test makes of a comparison, looked at from either side. */
export function standingOf({ wins, losses }: Comparison): 'better' | 'worse' | 'inconclusive' {
  if (signTest(wins, losses) <= SIGNIFICANT) return 'better'
  return signTest(losses, wins) <= SIGNIFICANT ? 'worse' : 'inconclusive'
}

export function meanOf(values: readonly number[]): number {
  return values.length === 0 ? 0 : sumOf(values) / values.length
}

export function quantileOf(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  const position = share * (sorted.length - 1)
  const [below, above] = [sorted[Math.floor(position)]!, sorted[Math.ceil(position)]!]
  return below + (above - below) * (position % 1)
}

/** A share keeps enough digits to be rounded again for a table: with three, 0.6946 would show as 70%. */
export function rounded(value: number, digits = 6): number {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(digits)) + 0
}
