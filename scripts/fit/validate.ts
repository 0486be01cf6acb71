import { confidenceOf } from '../../src/ranking/confidence.js'
import { weigh, type Signals } from '../../src/ranking/scoring/formulas.js'
import { lengthOf } from '../../src/ranking/weights.js'
import { groupedBy, sumOf } from '../../src/util/collections.js'
import { fitLeavingOut } from './folds.js'
import { fitConfidence, type Models, type Outcome } from './models.js'

type Figures = Partial<Record<string, number | boolean>>

/** By task set, and by category where a set has them, the figures of weights that never saw the task's repository. */
export function figuresBySet(
  outcomes: readonly Outcome[],
  modelsFor: (example: { repo: string }) => Models,
): Record<string, Figures> {
  const confidenceFor = fitLeavingOut((accepts) => fitConfidence(outcomes.filter(accepts)))
  const rows = outcomes.flatMap((outcome) => {
    const { set, category, kind } = outcome.observation
    const figures = figuresOf(outcome, modelsFor(outcome), confidenceFor(outcome))
    const names = [set, ...(category ? [`${set} ${category}`] : []), ...(kind === 'title' ? ['titles'] : [])]
    return names.map((name) => ({ name, figures }))
  })
  return Object.fromEntries(
    [...groupedBy(rows, ({ name }) => name)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, own]) => [name, { tasks: own.length, ...means(own.map(({ figures }) => figures)) }]),
  )
}

function figuresOf({ observation: one, paths: all, doubts }: Outcome, models: Models, sure: Signals<string>): Figures {
  const abstained = one.topic !== undefined && !one.namesASymbol && weigh(one.topic, models.topic) < 0
  if (one.kind === 'negative') return { abstained }
  const paths = abstained ? [] : all.slice(0, 10)
  const hit = (count: number): boolean => paths.slice(0, count).some((path) => one.files.includes(path))
  const targets = [...one.files, ...one.secondary]
  const gainOf = (ranked: string[]): number =>
    ranked.reduce((sum, path, rank) => sum + Number(targets.includes(path)) / Math.log2(rank + 2), 0)
  const weights = models.chunks[lengthOf(one)]
  const chunks = one.chunks[0]?.toSorted((a, b) => weigh(b.signals, weights) - weigh(a.signals, weights))
  const confidence = doubts && !abstained ? confidenceOf(doubts, one.unknownWords, sure) : 'none'
  return {
    hit1: hit(1),
    hit5: hit(5),
    recall10: sumOf(one.files, (path) => Number(paths.includes(path))) / one.files.length,
    ndcg10: gainOf(paths) / gainOf(targets.slice(0, 10)),
    highShare: confidence === 'high',
    highHit1: confidence === 'high' ? hit(1) : undefined,
    lowShare: confidence === 'low',
    lowHit1: confidence === 'low' ? hit(1) : undefined,
    abstained,
    chunk4: chunks?.slice(0, 4).some(({ right }) => right),
  }
}

function means(rows: readonly Figures[]): Figures {
  return Object.fromEntries(
    Object.keys(rows[0]!).flatMap((name) => {
      const values = rows.flatMap((row) => row[name] ?? []).map(Number)
      return values.length > 0 ? [[name, Number((sumOf(values) / values.length).toFixed(3))]] : []
    }),
  )
}
