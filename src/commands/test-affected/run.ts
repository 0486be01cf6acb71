import { examineChange, type ExaminedChange } from '../../features/impact/analysis.js'
import { TEST_OUTCOMES, type TestOutcome, type TestsData } from '../../features/impact/data.js'
import { affectedTests, type AffectedTests } from '../../features/tests/affected-tests.js'
import { testsDiagram } from '../../features/tests/diagram.js'
import type { ProvedRun } from '../../features/tests/plan/proof.js'
import { recordingFor } from '../../features/tests/recording/location.js'
import type { Shard } from '../../features/tests/selection/shards.js'
import { RepoContextError } from '../../output/errors.js'
import { Lists } from '../../output/lists.js'
import type { Discovery } from '../../output/receipt.js'
import { maskCommand } from '../../repo/redaction/mask.js'
import { ROOT } from '../../util/paths.js'
import { clipLine } from '../../util/text.js'
import { sameChange } from '../shared/change-view.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { counted } from '../shared/style.js'
import type { TestAffectedInput } from './command.js'
import { markdownOf } from './markdown.js'

type Result = Discovery<TestsData>

const USUAL_LIMIT = 20
const MOST_NAMED = 3
const SAY_HOW = 'Set commands.fallbackTest in repo-context.json.'
const SAY_HOW_OR_NOT =
  'Set commands.testsByDomain or commands.fallbackTest in repo-context.json, or list them in tests.ignore.'
const NOTHING_KNOWN = 'No test and no test command is known here.'

export async function run(call: Call<Result>, input: TestAffectedInput): Promise<Result> {
  const { shell } = call
  if (input.run && !shell)
    throw new RepoContextError('usage', '--run works only on the command line.', 'Run data.commands yourself.')
  const { repository } = call
  const [args, shard] = [shell?.args ?? [], shardNamed(input.shard)]
  const [examined, { recording, warnings }] = await Promise.all([
    examineChange(call.tree, input),
    recordingFor(repository, input.recording, args),
  ])
  examined.common.warnings.push(...warnings)
  const found = await affectedTests(examined, repository.config, { top: input.top, shard, recording, args })
  if (!input.run) return resultOf(call, input, examined, found)
  const { project, plan, scope, tests } = found
  if (scope !== 'none' && plan.steps.length + tests.length === 0)
    throw new RepoContextError('not_found', NOTHING_KNOWN, SAY_HOW)
  const { root } = repository
  const { runAndProve } = await import('../../features/tests/plan/proof.js')
  const proved = await runAndProve(project, plan, root, shell!.runnerIn(root))
  const result = { ...resultOf(call, input, examined, found, proved), next: [] }
  // An exit code of 0 would say that they passed. A command that failed says enough, and may have stopped before them.
  const missing = [...proved.outcomes].flatMap(([test, outcome]) => (outcome === 'not_run' ? test : []))
  if (plan.unrun.length > 0)
    throw new RepoContextError('not_found', noCommandFor(plan.unrun), SAY_HOW_OR_NOT, result.data)
  if (missing.length > 0 && exitCodeOf(result) === 0)
    throw new RepoContextError(
      'not_run',
      `No runner reported that it ran ${someOf(missing)}.`,
      SAY_HOW_OR_NOT,
      result.data,
    )
  return result
}

function shardNamed(written: string | undefined): Shard | undefined {
  if (written === undefined) return undefined
  const [number = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(written)?.slice(1).map(Number) ?? []
  if (number >= 1 && number <= count) return [number, count]
  throw new RepoContextError(
    'usage',
    `--shard ${clipLine(written, 80)} names no shard.`,
    'Write K/N with K from 1 to N, as in 2/4.',
  )
}

/** A script may hide its runner's code, as `jest | tee log` does. */
export function exitCodeOf({ data }: Result): number {
  return data.exitCodes?.find((code) => code !== 0) ?? (data.outcomes?.failed ? 1 : 0)
}

function resultOf(
  call: Call<Result>,
  input: TestAffectedInput,
  examined: ExaminedChange,
  found: AffectedTests,
  proved?: ProvedRun,
): Result {
  const { change, context, common } = examined
  const { scope, plan, dropped, widened, analysis, recording } = found
  const shard = shardNamed(input.shard)
  const outcomeOf = (path: string): TestOutcome | undefined => proved && (proved.outcomes.get(path) ?? 'not_run')
  const having = (outcome: TestOutcome): typeof found.tests =>
    found.tests.filter(({ path }) => outcomeOf(path) === outcome)
  const tests = proved ? TEST_OUTCOMES.flatMap(having) : found.tests
  // A script may set a token for its runner.
  const jobs = (proved ?? plan).steps.map(({ command, tests: own, launch }) => ({
    command: maskCommand(command),
    folder: launch?.folder ?? ROOT,
    runner: launch?.runner ?? 'configured',
    tests: [...own],
  }))
  const outcomes = Object.fromEntries(TEST_OUTCOMES.map((outcome) => [outcome, having(outcome).length]))
  const unconfirmed = having('unconfirmed').map(({ path }) => path)
  const same = scope === 'none' ? undefined : sameChange(input)
  const atLimit = (limit: number): Result => {
    const lists = new Lists(input.limit === undefined ? limit : Math.max(limit, USUAL_LIMIT))
    const shown = lists.bounded(tests, input.format === 'paths' ? Infinity : input.summary ? 0 : limit)
    const data: TestsData = {
      scope,
      selected: tests.length,
      total: context.tests.length,
      tests: shown.map(({ path, reason }) => ({ path, reason: reason(), ...(proved && { outcome: outcomeOf(path) }) })),
      commands: jobs.map(({ command }) => command),
      jobs,
      widened: lists.bounded(widened),
      ...(recording && { recording: { ...recording, unvouched: lists.bounded(recording.unvouched) } }),
      ...(shard && { shard: { number: shard[0], of: shard[1] } }),
      ...(dropped > 0 && { incomplete: true }),
      ...(proved && { exitCodes: proved.exitCodes, outcomes: outcomes as TestsData['outcomes'] }),
      changed: lists.bounded(change.files.map(({ path }) => path)),
      passedOver: lists.bounded(analysis.passedOver),
      omitted: lists.omitted + dropped,
    }
    const warnings = [...common.warnings, ...found.warnings, ...warningsOf(found, unconfirmed)]
    if (input.format === 'markdown')
      data.markdown = markdownOf(
        data,
        testsDiagram(
          context,
          found,
          data.tests.map(({ path }) => path),
        ),
        warnings,
      )
    return {
      status: scope === 'none' ? 'empty' : 'ok',
      data,
      ...common,
      evidence: [...common.evidence, ...found.evidence],
      confidence: dropped > 0 ? 'low' : widened.length + unconfirmed.length > 0 ? 'medium' : 'high',
      truncated: data.omitted > 0,
      next: same ? [call.spell('impact', ...same)] : [],
      warnings,
    }
  }
  const withoutCommands = (result: Result): string =>
    call.render({ ...result, data: { ...result.data, commands: [], jobs: [] } })
  return withinUsualSize(atLimit, withoutCommands, {
    given: input.format === 'paths' ? USUAL_LIMIT : input.limit,
    usual: USUAL_LIMIT,
  })
}

function warningsOf({ scope, tests, plan, dropped }: AffectedTests, unconfirmed: readonly string[]): string[] {
  const { steps, unrun, optedOut, warnings } = plan
  const unknown =
    steps.length > 0
      ? 'No test file is recognised, so only the commands say what to run.'
      : `${NOTHING_KNOWN} ${SAY_HOW}`
  return [
    ...(dropped > 0 ? [`This is incomplete: --top leaves out ${counted(dropped, 'affected test')}.`] : []),
    ...(unrun.length > 0 ? [`${noCommandFor(unrun)} ${SAY_HOW_OR_NOT}`] : []),
    ...(optedOut.length > 0 ? [`No command runs ${someOf(optedOut)}: not for this system.`] : []),
    ...(unconfirmed.length > 0
      ? [`No report could be read for ${someOf(unconfirmed)}, so only the exit code speaks.`]
      : []),
    ...(scope !== 'none' && tests.length === 0 ? [unknown] : []),
    ...warnings,
  ]
}

function noCommandFor(tests: readonly string[]): string {
  return `No command is known that runs ${someOf(tests)}.`
}

function someOf(tests: readonly string[]): string {
  const others = tests.length - MOST_NAMED
  return tests.slice(0, MOST_NAMED).join(', ') + (others > 0 ? ` and ${counted(others, 'other test')}` : '')
}

export { view } from './view.js'
