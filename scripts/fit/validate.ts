import { chancesOf, HIGH } from '../../src/ranking/rank.js'
import { weigh } from '../../src/ranking/scoring/formulas.js'
import { parseTask } from '../../src/ranking/task/task.js'
import { fitModels, type Models } from './models.js'
import type { Observation } from './observe.js'

type Figures = Partial<Record<string, number | boolean>>

export const FOLDS = 5

/** Gives the part that an example's repository falls into. */
export function foldsOf(examples: readonly { repo: string }[]): (example: { repo: string }) => number {
  const repos = [...new Set(examples.map(({ repo }) => repo))].sort()
  return ({ repo }) => repos.indexOf(repo) % FOLDS
}

/** By task set, the figures of weights that never saw the task's repository. */
export function crossValidate(observations: readonly Observation[]): Record<string, Figures> {
  const foldOf = foldsOf(observations)
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    fitModels(observations.filter((one) => foldOf(one) !== fold)),
  )
  const sets = [...new Set(observations.map(({ set }) => set))]
  return Object.fromEntries(
    sets.map((set) => {
      const rows = observations.filter((one) => one.set === set).map((one) => figuresOf(one, models[foldOf(one)]!))
      return [set, { tasks: rows.length, ...means(rows) }]
    }),
  )
}

function figuresOf(one: Observation, models: Models): Figures {
  const abstained = !one.long && one.topic !== undefined && weigh(one.topic, models.topic) < 0
  if (one.kind === 'negative') return { abstained }
  const length = one.long ? 'long' : 'short'
  const chances = chancesOf(one.candidates, parseTask(one.text), new Set(), models.files[length])
  const order = abstained ? [] : [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!).slice(0, 10)
  const paths = order.map((at) => one.candidates[at]!.path)
  const hit = (count: number): boolean => paths.slice(0, count).some((path) => one.files.includes(path))
  const targets = [...one.files, ...one.secondary]
  const gainOf = (ranked: string[]): number =>
    ranked.reduce((sum, path, rank) => sum + Number(targets.includes(path)) / Math.log2(rank + 2), 0)
  const chunks = one.chunks[0]?.toSorted(
    (a, b) => weigh(b.signals, models.chunks[length]) - weigh(a.signals, models.chunks[length]),
  )
  const high = chances[order[0] ?? -1]! >= HIGH
  return {
    hit1: hit(1),
    hit5: hit(5),
    ndcg10: gainOf(paths) / gainOf(targets.slice(0, 10)),
    highShare: one.long ? high : undefined,
    highHit1: one.long && high ? hit(1) : undefined,
    abstained,
    chunk1: chunks?.[0]?.right,
    chunk4: chunks?.slice(0, 4).some(({ right }) => right),
  }
}

function means(rows: readonly Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(rows[0]!).flatMap((name) => {
      const values = rows.flatMap((row) => row[name] ?? []).map(Number)
      const mean = values.reduce((sum, value) => sum + value, 0) / values.length
      return values.length > 0 ? [[name, Number(mean.toFixed(3))]] : []
    }),
  )
}
