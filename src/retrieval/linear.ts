import { sumOf } from '../repo/sum.js'

/** Values or weights by the name of their signal. An absent one is zero. */
export type Signals<Name extends string> = Partial<Record<Name, number>>

export function weigh<Name extends string>(signals: Signals<Name>, weights: Signals<Name>): number {
  let sum = 0
  for (const name in weights) sum += weights[name]! * (signals[name] ?? 0)
  return sum
}

/** Turns scores into chances that add up to one. */
export function softmax(scores: readonly number[]): number[] {
  const top = largest(scores, -Infinity)
  const raised = scores.map((score) => Math.exp(score - top))
  const total = sumOf(raised)
  return raised.map((value) => value / total)
}

export function largest(values: ArrayLike<number>, least = 0): number {
  let most = least
  for (let at = 0; at < values.length; at++) if (values[at]! > most) most = values[at]!
  return most
}

/** Each value as a share of the largest. */
export function relative(values: readonly number[]): number[] {
  const top = largest(values, Number.EPSILON)
  return values.map((value) => value / top)
}
