import { Matrix, solve } from 'ml-matrix'
import { softmax, type Signals } from '../../src/ranking/scoring/formulas.js'
import { sumOf } from '../../src/util/collections.js'

/** One choice among options, of which some are right. */
export interface Example {
  /** How much it counts in the fit. */
  weight: number
  /** In place of that of the settings. */
  everyRight?: number
  /** `table` says which of the settings' tables weighs the option; the first by default. */
  options: { signals: Signals<string>; right: boolean; table?: number }[]
}

export interface Settings {
  /** Signals whose weight may not be negative, and signals whose weight is free. */
  evidence: readonly string[]
  traits: readonly string[]
  /** How many tables of weights are fitted together. */
  tables?: number
  /** The least weight of some evidence. */
  floors?: Signals<string>
  l2: number
  /** From 0, where one right option on top is enough, to 1, where every right option should be. */
  everyRight: number
}

/** The signals of one option that are not zero, by the place of their weight. */
interface Row {
  places: Int32Array
  values: Float64Array
}

const MOST_STEPS = 40
const LEAST_GAIN = 0.02

/** A less likely option hardly bends the loss, and most are. */
const LEAST_CHANCE = 0.002

export function fitSoftmax(examples: readonly Example[], settings: Settings): Signals<string> {
  const problem = new SoftmaxProblem(examples, settings)
  return problem.tablesOf(problem.fit())[0]!
}

/** Finds the weights that make the right options likeliest under a softmax over each example, by Newton's method. */
export class SoftmaxProblem<One extends Example> {
  /** Those with a right option. */
  readonly examples: One[]
  readonly names: string[]
  private readonly rows = new Map<One, Row[]>()
  private readonly floors: number[]

  constructor(
    examples: readonly One[],
    private readonly settings: Settings,
  ) {
    const { evidence, traits, floors, tables = 1 } = settings
    const names = (this.names = [...evidence, ...traits])
    const least = names.map((name, at) => (at < evidence.length ? (floors?.[name] ?? 0) : -Infinity))
    this.floors = Array.from({ length: tables }, () => least).flat()
    this.examples = examples.filter(({ options }) => options.some(({ right }) => right))
    for (const example of this.examples) {
      const rows = example.options.map(({ signals, table = 0 }) => {
        const held = [...names.keys()].filter((at) => signals[names[at]!])
        return {
          places: Int32Array.from(held, (at) => table * names.length + at),
          values: Float64Array.from(held, (at) => signals[names[at]!]!),
        }
      })
      this.rows.set(example, rows)
    }
  }

  fit(examples: readonly One[] = this.examples): number[] {
    let weights = this.floors.map((floor) => Math.max(floor, 0))
    let loss = this.lossOf(examples, weights)
    for (let step = 0; step < MOST_STEPS; step++) {
      const { slope, bend } = this.derivativesOf(examples, weights)
      const free = [...weights.keys()].filter((at) => weights[at]! > this.floors[at]! + 1e-6 || slope[at]! < 0)
      const move = solve(new Matrix(bend).selection(free, free), Matrix.columnVector(free.map((at) => slope[at]!)))
      const before = { weights, loss }
      for (let length = 1; length > 0.001 && loss === before.loss; length /= 2) {
        const tried = [...before.weights]
        free.forEach((at, row) => (tried[at] = Math.max(tried[at]! - length * move.get(row, 0), this.floors[at]!)))
        const triedLoss = this.lossOf(examples, tried)
        if (triedLoss < loss) [weights, loss] = [tried, triedLoss]
      }
      if (before.loss - loss < LEAST_GAIN) break
    }
    return weights
  }

  /** Returns a function that gives fitted weights as they would be without one signal, to one step of the method. */
  dropping(examples: readonly One[], weights: readonly number[]): (signal: string) => number[] {
    const bend = new Matrix(this.derivativesOf(examples, weights).bend)
    return (signal) => {
      const isDropped = (at: number): boolean => this.names[at % this.names.length] === signal
      const dropped = [...weights.keys()].filter(isDropped)
      const free = [...weights.keys()].filter((at) => !isDropped(at) && weights[at]! > this.floors[at]! + 1e-6)
      const pull = bend.selection(free, dropped).mmul(Matrix.columnVector(dropped.map((at) => weights[at]!)))
      const move = solve(bend.selection(free, free), pull)
      const moved = weights.map((weight, at) => (isDropped(at) ? 0 : weight))
      free.forEach((at, row) => (moved[at] = Math.max(moved[at]! + move.get(row, 0), this.floors[at]!)))
      return moved
    }
  }

  tablesOf(weights: readonly number[]): Signals<string>[] {
    const { names } = this
    return Array.from({ length: weights.length / names.length }, (_, table) => {
      const named = names.map((name, at) => [name, Number(weights[table * names.length + at]!.toFixed(2))] as const)
      return Object.fromEntries(named.filter(([, weight]) => weight !== 0).sort((a, b) => b[1] - a[1]))
    })
  }

  chancesOf(example: One, weights: readonly number[]): number[] {
    return softmax(
      this.rows.get(example)!.map(({ places, values }) => {
        let sum = 0
        for (let at = 0; at < places.length; at++) sum += values[at]! * weights[places[at]!]!
        return sum
      }),
    )
  }

  private lossOf(examples: readonly One[], weights: readonly number[]): number {
    const misfit = sumOf(examples, (example) => {
      const { everyRight = this.settings.everyRight, options, weight } = example
      const right = this.chancesOf(example, weights).filter((_, at) => options[at]!.right)
      const logOf = (chance: number): number => Math.log(chance + Number.MIN_VALUE)
      return -weight * ((1 - everyRight) * logOf(sumOf(right)) + (everyRight * sumOf(right, logOf)) / right.length)
    })
    return misfit + (this.settings.l2 * sumOf(weights, (weight) => weight ** 2)) / 2
  }

  private derivativesOf(
    examples: readonly One[],
    weights: readonly number[],
  ): { slope: number[]; bend: Float64Array[] } {
    const { l2 } = this.settings
    const slope = weights.map((weight) => l2 * weight)
    const bend = weights.map((_, at) => new Float64Array(weights.length).fill(l2, at, at + 1))
    const addSquare = ({ places, values }: Row, factor: number): void => {
      for (let row = 0; row < places.length; row++) {
        const [into, scaled] = [bend[places[row]!]!, factor * values[row]!]
        for (let column = 0; column < places.length; column++) into[places[column]!]! += scaled * values[column]!
      }
    }
    for (const example of examples) {
      const { everyRight = this.settings.everyRight, options, weight } = example
      const chances = this.chancesOf(example, weights)
      const right = chances.filter((_, at) => options[at]!.right)
      const rightChance = sumOf(right) + Number.MIN_VALUE
      const mean = new Float64Array(weights.length)
      this.rows.get(example)!.forEach((row, option) => {
        const chance = chances[option]!
        const target = options[option]!.right
          ? everyRight / right.length + ((1 - everyRight) * chance) / rightChance
          : 0
        const { places, values } = row
        for (let at = 0; at < places.length; at++) slope[places[at]!]! += weight * (chance - target) * values[at]!
        if (chance < LEAST_CHANCE) return
        for (let at = 0; at < places.length; at++) mean[places[at]!]! += chance * values[at]!
        addSquare(row, weight * chance)
      })
      const places = Int32Array.from(mean.keys()).filter((at) => mean[at] !== 0)
      addSquare({ places, values: Float64Array.from(places, (at) => mean[at]!) }, -weight)
    }
    return { slope, bend }
  }
}
