import { softmax, weigh } from '../../src/ranking/scoring/formulas.js'
import { problemsOf, type Problem } from './models.js'
import type { Observation } from './observe.js'
import { fitSoftmax } from './softmax.js'
import { FOLDS, foldsOf } from './validate.js'

type Table = Record<string, Record<string, number>>

/** There is a fit for every signal and fold, so each is shorter than the one that ships. */
const STEPS = 100

/**
 * For the files, the chunks and the subject: by signal, the percent by which it raises the right answer's chance in
 * repositories that were left out, as a geometric mean. Hit rates are too coarse to tell for most signals.
 */
export function* worthOfSignals(observations: readonly Observation[]): Generator<Table> {
  const { files, chunks, topic } = problemsOf(observations)
  const foldOf = foldsOf(observations)
  for (const problems of [files, chunks, { subject: topic }]) {
    const table: Table = {}
    for (const [name, problem] of Object.entries<Problem>(problems)) {
      const withAll = heldOutLogChance(problem, foldOf)
      for (const signal of [...problem.settings.evidence, ...problem.settings.traits]) {
        const gain = Math.exp(withAll - heldOutLogChance(problem, foldOf, signal)) - 1
        ;(table[signal] ??= {})[name] = Number((100 * gain).toFixed(1))
      }
    }
    yield table
  }
}

function heldOutLogChance(
  { examples, settings }: Problem,
  foldOf: ReturnType<typeof foldsOf>,
  without?: string,
): number {
  const isKept = (signal: string): boolean => signal !== without
  const kept = { ...settings, evidence: settings.evidence.filter(isKept), traits: settings.traits.filter(isKept) }
  const usable = examples.filter(({ options }) => options.some(({ right }) => right))
  const fitted = Array.from({ length: FOLDS }, (_, fold) =>
    fitSoftmax(
      usable.filter((example) => foldOf(example) !== fold),
      { ...kept, steps: STEPS },
    ),
  )
  let [sum, total] = [0, 0]
  for (const example of usable) {
    const { options, weight } = example
    const chances = softmax(options.map(({ signals }) => weigh(signals, fitted[foldOf(example)]!)))
    sum += weight * Math.log(chances.reduce((right, chance, at) => right + (options[at]!.right ? chance : 0), 0))
    total += weight
  }
  return sum / total
}
