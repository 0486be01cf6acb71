import type { Progress } from '../../../code/index/refresh.js'
import { RepoContextError } from '../../../output/errors.js'
import { estimateTokens } from '../../../output/receipt.js'
import { ownProgram } from '../../../repo/location/installed.js'
import { runProcess } from '../../../util/process/process.js'
import { clipLine } from '../../../util/text.js'
import { NO_AUTO } from '../calibration/auto.js'
import { counterFor } from '../shared/progress.js'
import { quantileOf, rounded } from '../shared/statistics.js'
import type { BenchData, ScenarioResult, Times } from './data.js'
import type { Scenario } from './scenarios.js'
import { TIMER } from './timers.js'

/** Warm calls: the first run of each, which builds the caches, is not timed. */
export async function timeScenarios(
  root: string,
  scenarios: readonly Scenario[],
  { timer, runs }: Pick<BenchData, 'timer' | 'runs'>,
  onProgress: Progress | undefined,
): Promise<Pick<BenchData, 'nodeStart' | 'scenarios'>> {
  const options = { cwd: root, env: { ...process.env, [NO_AUTO]: '1' } }
  const time = async (args: readonly string[]): Promise<Times> =>
    timesOf(await TIMER[timer]([process.execPath, ...args], runs, options))
  const tick = counterFor(onProgress, scenarios.length, 'Timing', 'scenarios')
  const nodeStart = await time(['-e', '0'])
  const results: ScenarioResult[] = []
  for (const { id, args } of scenarios) {
    const call = [ownProgram(), '--root', root, ...args]
    const { code, stdout, stderr } = await runProcess(process.execPath, call, options)
    if (code !== 0) {
      const [cause = ''] = (stderr || stdout.toString()).split('\n')
      const hint = 'Correct its args under benchmark.scenarios in repo-context.json.'
      throw new RepoContextError(
        'bench_failed',
        `The scenario ${id} fails: ${clipLine(cause.replace(/^error: /, ''), 300)}`,
        hint,
      )
    }
    const milliseconds = await time(call)
    const timesNode = rounded(milliseconds.median / nodeStart.median, 1)
    results.push({ id, args, milliseconds, timesNode, tokens: estimateTokens(stdout.toString()) })
    tick()
  }
  return { nodeStart, scenarios: results }
}

function timesOf(times: readonly number[]): Times {
  const at = (share: number): number => rounded(quantileOf(times, share), 1)
  return { median: at(0.5), lowerQuartile: at(0.25), upperQuartile: at(0.75), min: at(0), max: at(1) }
}
