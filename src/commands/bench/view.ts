import type { BenchData, ScenarioResult, Times } from '../../evidence/timing/data.js'
import type { Outcome } from '../../receipt/receipt.js'
import { signedPercent, table } from '../evidence-view.js'
import { counted, oneLine, type Style } from '../style.js'

export function view({ data }: Outcome<BenchData>, style: Style): string {
  const { timer, runs, nodeStart, scenarios, baseline, saved } = data
  const timeCells = ({ median, lowerQuartile, upperQuartile }: Times): string[] => [
    `${Math.round(median)} ms`,
    `${Math.round(lowerQuartile)}-${Math.round(upperQuartile)}`,
  ]
  const changeOf = ({ baseline: before }: ScenarioResult): string =>
    before ? `${signedPercent(before.change)}, ${before.verdict}` : 'new'
  const rows = [
    ['scenario', 'median', 'middle half', 'times node', 'tokens', baseline ? 'against baseline' : ''],
    ['node -e 0', ...timeCells(nodeStart), '1.0', '', ''],
    ...scenarios.map((scenario) => [
      scenario.id,
      ...timeCells(scenario.milliseconds),
      scenario.timesNode.toFixed(1),
      String(scenario.tokens),
      baseline ? changeOf(scenario) : '',
    ]),
  ]
  const notes = [
    `${counted(runs, 'warm run')} of each, timed by ${timer === 'hyperfine' ? timer : 'the built-in timer'}.`,
    ...(baseline ? [`The baseline is from ${oneLine(baseline.recordedAt.slice(0, 10))}.`] : []),
    ...(saved
      ? [`Saved as the baseline in ${oneLine(saved)}.`]
      : baseline
        ? []
        : ['--save-baseline keeps these times.']),
  ]
  return [...table(rows, style), style.colors.dim(notes.join(' '))].join('\n')
}
