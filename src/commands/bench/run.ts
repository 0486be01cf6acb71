import { isDeepStrictEqual } from 'node:util'
import { baselineFileOf, changeFrom, readBaseline, type Baseline } from '../../evidence/timing/baseline.js'
import type { BenchData, ScenarioResult } from '../../evidence/timing/data.js'
import { timeScenarios } from '../../evidence/timing/measure.js'
import { scenariosOf } from '../../evidence/timing/scenarios.js'
import { chooseTimer } from '../../evidence/timing/timers.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Outcome } from '../../receipt/receipt.js'
import { maskWords } from '../../repo/never-shown/mask.js'
import { shownPath } from '../../repo/root.js'
import { writeFiles } from '../../repo/write-files.js'
import type { Call } from '../command.js'
import type { BenchInput } from './command.js'

export { view } from './view.js'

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
  const now: Baseline = { version: 1, recordedAt: new Date().toISOString(), ...method, nodeStart, scenarios }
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

function compared(scenario: ScenarioResult, before: Baseline | undefined): ScenarioResult {
  const same = before?.scenarios.find(({ id, args }) => id === scenario.id && isDeepStrictEqual(args, scenario.args))
  return same ? { ...scenario, baseline: changeFrom(same.milliseconds, scenario.milliseconds) } : scenario
}

function unlikeness(before: Baseline, now: Baseline): string[] {
  if (before.timer !== now.timer)
    return [`The baseline was timed with ${before.timer}, and this run with ${now.timer}.`]
  const { verdict } = changeFrom(before.nodeStart, now.nodeStart)
  return verdict === 'same'
    ? []
    : [`Node itself starts ${verdict} than for the baseline, so the machine may be the cause.`]
}
