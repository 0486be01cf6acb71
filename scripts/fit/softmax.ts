import { softmax, type Signals } from '../../src/ranking/scoring/formulas.js'

/** One choice among options, of which some are right. */
export interface Example {
  /** How much it counts in the fit. */
  weight: number
  options: { signals: Signals<string>; right: boolean }[]
}

export interface Settings {
  /** Signals whose weight may not be negative, and signals whose weight is free. */
  evidence: readonly string[]
  traits: readonly string[]
  /** The least weight of some evidence. */
  floors?: Signals<string>
  l2: number
  /** From 0, where one right option on top is enough, to 1, where every right option should be. */
  everyRight: number
  steps?: number
}

const STEPS = 300
const RATE = 0.15

/** The weights that make the right options likeliest under a softmax over each example, by Adam. */
export function fitSoftmax(examples: readonly Example[], settings: Settings): Signals<string> {
  const names = [...settings.evidence, ...settings.traits]
  const usable = examples.filter(({ options }) => options.some(({ right }) => right))
  const rows = usable.map(({ options }) =>
    options.map(({ signals }) => Float64Array.from(names, (name) => signals[name] ?? 0)),
  )
  const [weights, mean, variance] = [0, 0, 0].map(() => new Float64Array(names.length)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ]
  const { steps = STEPS } = settings
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight) => settings.l2 * weight)
    usable.forEach((example, at) => addGradient(example, rows[at]!, weights, settings, gradient))
    const rate = RATE * Math.min(1, 2 * (1 - step / (steps + 1)))
    gradient.forEach((slope, at) => {
      mean[at] = 0.9 * mean[at]! + 0.1 * slope
      variance[at] = 0.99 * variance[at]! + 0.01 * slope ** 2
      weights[at]! -= (rate * (mean[at] / (1 - 0.9 ** step))) / (Math.sqrt(variance[at] / (1 - 0.99 ** step)) + 1e-8)
      if (at < settings.evidence.length) weights[at] = Math.max(weights[at]!, settings.floors?.[names[at]!] ?? 0)
    })
  }
  const named = names.map((name, at) => [name, Number(weights[at]!.toFixed(2))] as const)
  return Object.fromEntries(named.filter(([, weight]) => weight !== 0).sort((a, b) => b[1] - a[1]))
}

function addGradient(
  { options, weight }: Example,
  rows: Float64Array[],
  weights: Float64Array,
  { everyRight }: Settings,
  gradient: Float64Array,
): void {
  const chances = softmax(rows.map((row) => dot(row, weights)))
  const rightCount = options.filter(({ right }) => right).length
  const rightChance = chances.reduce((sum, chance, at) => sum + (options[at]!.right ? chance : 0), Number.MIN_VALUE)
  rows.forEach((row, at) => {
    const target = options[at]!.right ? everyRight / rightCount + ((1 - everyRight) * chances[at]!) / rightChance : 0
    const error = weight * (chances[at]! - target)
    for (let signal = 0; signal < row.length; signal++) gradient[signal]! += error * row[signal]!
  })
}

function dot(row: Float64Array, weights: Float64Array): number {
  let sum = 0
  for (let at = 0; at < row.length; at++) sum += row[at]! * weights[at]!
  return sum
}
