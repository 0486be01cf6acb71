import type { AnswerRates } from '../../features/evaluation/shared/cases.js'
import { signTest, type Comparison, type Rate } from '../../features/evaluation/shared/statistics.js'
import type { Policy } from '../../ranking/policy.js'
import { oneLine, type Style } from './style.js'

/** The first row is the heading. The first column is set to the left, and the others to the right. */
export function table(rows: readonly (readonly string[])[], { colors }: Style): string[] {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)))
  return cells.map((row, at) => {
    const line = row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!)))
    return (at === 0 ? colors.bold : String)(line.join('  ').trimEnd())
  })
}

/** A row for each measure that has cases, and a column for each of the sides. */
export function rateRows<Side>(sides: readonly Side[], measures: [string, (side: Side) => Rate | null][]): string[][] {
  return measures.flatMap(([name, rateOf]) => {
    const cases = rateOf(sides[0]!)?.cases
    return cases === undefined ? [] : [[name, String(cases), ...sides.map((side) => rateText(rateOf(side)))]]
  })
}

export function rateText(rate: Rate | null): string {
  const percent = (share: number): number => Math.round(100 * share)
  return rate ? `${percent(rate.rate)}% (${percent(rate.low)}-${percent(rate.high)})` : '-'
}

export function signedPercent(share: number): string {
  return `${share > 0 ? '+' : ''}${Math.round(100 * share)}%`
}

/** Wins, losses and ties in words, with the p of the side that leads. */
export function comparisonText({ wins, losses, ties }: Comparison): string {
  const counts = `won ${wins}, lost ${losses}, tied ${ties}`
  if (wins === losses) return counts
  const p = signTest(Math.max(wins, losses), Math.min(wins, losses))
  return `${counts}; ${p < 0.001 ? 'p < 0.001' : `p = ${Number(p.toFixed(3))}`}${losses > wins ? ' for the loss' : ''}`
}

export const ANSWER_MEASURES: [string, (rates: AnswerRates) => Rate | null][] = [
  ['hit rate', ({ hitRate }) => hitRate],
  ['hit rate, first file', ({ firstFileHitRate }) => firstFileHitRate],
  ['abstention', ({ abstention }) => abstention],
  ['safety', ({ safety }) => safety],
  ['case success', ({ caseSuccess }) => caseSuccess],
]

export const INTERVALS = 'In brackets: the 95% interval.'

export function policyText(policy: Policy): string {
  const { history, paths, roles, gate } = policy
  const changes = [
    ...Object.entries({ history, paths, roles }).flatMap(([name, factor]) =>
      factor === 1 ? [] : `${name} x${factor}`,
    ),
    ...(gate === 0 ? [] : [`gate ${gate > 0 ? '+' : ''}${gate}`]),
  ]
  return changes.join(', ') || 'the default'
}
