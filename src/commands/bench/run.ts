import { isDeepStrictEqual } from 'node:util'
import {
  baselineFileOf,
  changeFrom,
  readBaseline,
  type TimingBaseline,
} from '../../features/evaluation/timing/baseline.js'
import type { BenchData, ScenarioResult, Times } from '../../features/evaluation/timing/data.js'
import { timeScenarios } from '../../features/evaluation/timing/measure.js'
import { scenariosOf } from '../../features/evaluation/timing/scenarios.js'
import { chooseTimer } from '../../features/evaluation/timing/timers.js'
import { RepoContextError } from '../../output/errors.js'
import type { Outcome } from '../../output/receipt.js'
import { writeFiles } from '../../repo/files/write-files.js'
import { shownPath } from '../../repo/location/root.js'
import { maskWords } from '../../repo/redaction/mask.js'
import type { Call } from '../shared/command.js'
import { signedPercent, table } from '../shared/evidence-view.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { BenchInput } from './command.js'

type Result = Outcome<BenchData>

export async function run({ repository, onProgress }: Call<Result>, input: BenchInput): Promise<Result> {
  const asked = scenariosOf(repository)
  const file = baselineFileOf(repository)
  const [path, stored] = [shownPath(repository.root, file), readBaseline(file)]
  const foreign = `${path} is no baseline that this version knows`
  if (stored === 'foreign' && input.saveBaseline)
    throw new RepoContextError(
      'exists',
      `${foreign}, so it is not replaced.`,
      'Remove it, or set benchmark.baselinePath.',
    )
  const before = stored === 'foreign' ? undefined : stored
  const method = { timer: await chooseTimer(input.timer), runs: input.runs }
  const { nodeStart, scenarios: timed } = await timeScenarios(repository.root, asked, method, onProgress)
  const scenarios = timed.map((scenario) => ({ ...scenario, args: maskWords(scenario.args) }))
  const now: TimingBaseline = { version: 1, recordedAt: new Date().toISOString(), ...method, nodeStart, scenarios }
  if (input.saveBaseline) writeFiles(new Map([[file, `${JSON.stringify(now, null, 2)}\n`]]))
  return {
    status: 'ok',
    data: {
      ...method,
      nodeStart,
      scenarios: scenarios.map((scenario) => compared(scenario, before)),
      baseline: before ? { path, recordedAt: before.recordedAt } : null,
      ...(input.saveBaseline && { saved: path }),
    },
    warnings: stored === 'foreign' ? [`${foreign}, so nothing is compared.`] : before ? unlikeness(before, now) : [],
  }
}

function compared(scenario: ScenarioResult, before: TimingBaseline | undefined): ScenarioResult {
  const same = before?.scenarios.find(({ id, args }) => id === scenario.id && isDeepStrictEqual(args, scenario.args))
  return same ? { ...scenario, baseline: changeFrom(same.milliseconds, scenario.milliseconds) } : scenario
}

function unlikeness(before: TimingBaseline, now: TimingBaseline): string[] {
  if (before.timer !== now.timer)
    return [`The baseline was timed with ${before.timer}, and this run with ${now.timer}.`]
  const { verdict } = changeFrom(before.nodeStart, now.nodeStart)
  return verdict === 'same'
    ? []
    : [`Node itself starts ${verdict} than for the baseline, so the machine may be the cause.`]
}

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
