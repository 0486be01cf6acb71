import type { Miss, StrategyScore, SuiteData } from '../../features/evaluation/suite/data.js'
import type { Outcome } from '../../output/receipt.js'
import {
  ANSWER_MEASURES,
  comparisonText,
  INTERVALS,
  rateRows,
  rateText,
  signedPercent,
  table,
} from '../shared/evidence-view.js'
import { savingsLines } from '../shared/savings-view.js'
import { counted, oneLine, type Style } from '../shared/style.js'

const WHY: Record<Miss['reason'], string> = {
  not_discovered: 'no candidate',
  gated: 'answered empty',
  not_selected: 'ranked too low',
  not_packed: 'no room in the budget',
  answered: 'should have held back',
  forbidden: 'showed a forbidden file',
}

const VERDICTS: Record<SuiteData['againstSearch']['verdict'], string> = {
  better: '`context` finds the right file more often than searching does.',
  worse: '`context` finds the right file less often than searching does.',
  inconclusive: 'These cases do not show that `context` finds the right file more often than searching does.',
}

export function view({ data }: Outcome<SuiteData>, style: Style): string {
  return [strategyLines(data, style), targetLines(data, style), missLines(data, style), verdictLines(data, style)]
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function strategyLines({ strategies, targets }: SuiteData, style: Style): string[] {
  const tokenRow = (name: string, cell: (tokens: StrategyScore['tokens']) => string | number): string[] => [
    name,
    '',
    ...strategies.map(({ tokens }) => String(cell(tokens))),
  ]
  const rows = [
    ['', 'cases', ...strategies.map(({ strategy }) => strategy)],
    ...rateRows(strategies, [
      ['path recall, discovered', ({ pathRecall }) => pathRecall.discovered],
      ['path recall, selected', ({ pathRecall }) => pathRecall.selected],
      ['path recall, packed', ({ pathRecall }) => pathRecall.packed],
      ['path recall, tests', ({ testRecall }) => testRecall],
      ...ANSWER_MEASURES,
    ]),
    tokenRow('tokens, bytes / 4', ({ estimated }) => estimated),
    tokenRow('tokens, o200k', ({ o200k }) => o200k),
    tokenRow('error of bytes / 4', ({ error }) => signedPercent(error)),
    tokenRow('over budget in o200k', ({ overBudget }) => overBudget),
  ]
  const same = targets.some(({ calibrated }) => calibrated) ? '' : ' No policy is adopted, so calibrated is gated.'
  return [...table(rows, style), style.colors.dim(INTERVALS + same)]
}

function targetLines({ targets, strategies }: SuiteData, style: Style): string[] {
  const rows = targets.map(({ id, cases, strategies: own }) => [
    id,
    String(cases),
    ...own.map((score) => rateText(score.caseSuccess)),
  ])
  return targets.length > 1
    ? table([['case success', 'cases', ...strategies.map(({ strategy }) => strategy)], ...rows], style)
    : []
}

function missLines({ misses, targets, omitted }: SuiteData, style: Style): string[] {
  const lines = misses.map(({ target, id, reason, paths }) => {
    const name = targets.length > 1 ? `${target} ${id}` : id
    return `  ${oneLine(name)}  ${WHY[reason]}: ${paths.map((path) => style.place(path)).join(', ')}`
  })
  const rest = omitted > 0 ? [style.colors.dim(`  … and ${omitted} more; --limit shows them`)] : []
  return lines.length > 0 ? [style.colors.bold('Cases that did not succeed'), ...lines, ...rest] : rest
}

function verdictLines({ savings, againstSearch }: SuiteData, style: Style): string[] {
  const { files, hitRate, baselineHitRate, verdict } = againstSearch
  if (!hitRate) return []
  return [
    style.colors.bold(VERDICTS[verdict]),
    `Hit rate of the first ${counted(files, 'file')}: ${rateText(hitRate)}, against ${rateText(baselineHitRate)} for targeted-rg-v1; ${comparisonText(againstSearch)}.`,
    ...savingsLines(savings, style),
  ]
}
