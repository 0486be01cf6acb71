import { groupedBy, sumOf } from '../../src/util/collections.js'
import { fitLeavingOut } from './folds.js'
import type { Problem, Problems } from './problems.js'

type Table = Record<string, Record<string, number>>

/**
 * For the files, the chunks and the subject: by signal, the percent by which it raises the right answer's chance in
 * repositories that were left out, as a geometric mean. Hit rates are too coarse to tell for most signals.
 */
export function* worthOfSignals({ files, chunks, topic }: Problems): Generator<Table> {
  const all: Record<string, Problem>[] = [{ files }, chunks, { subject: topic }]
  for (const problems of all) {
    const table: Table = {}
    for (const [name, problem] of Object.entries(problems)) {
      const groups = groupedBy(problem.examples, ({ group = name }) => group)
      const fitFor = fitLeavingOut((accepts) => {
        const examples = problem.examples.filter(accepts)
        const weights = problem.fit(examples)
        const dropping = problem.dropping(examples, weights)
        return { weights, without: new Map(problem.names.map((signal) => [signal, dropping(signal)])) }
      })
      const withAll = (example: { repo: string }): number[] => fitFor(example).weights
      for (const signal of problem.names) {
        const without = (example: { repo: string }): number[] => fitFor(example).without.get(signal)!
        for (const [group, examples] of groups) {
          const gain = meanLogChance(problem, examples, withAll) - meanLogChance(problem, examples, without)
          ;(table[signal] ??= {})[group] = Number((100 * Math.expm1(gain)).toFixed(1))
        }
      }
    }
    yield table
  }
}

function meanLogChance(
  problem: Problem,
  examples: Problem['examples'],
  weightsFor: (example: { repo: string }) => number[],
): number {
  const sum = sumOf(examples, (example) => {
    const right = problem.chancesOf(example, weightsFor(example)).filter((_, at) => example.options[at]!.right)
    return example.weight * Math.log(sumOf(right))
  })
  return sum / sumOf(examples, ({ weight }) => weight)
}
