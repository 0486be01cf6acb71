import { affectedTests, type AffectedTests } from '../../change/affected-tests.js'
import type { TestsData } from '../../change/data.js'
import { withChange, type Examined } from '../../change/with-change.js'
import { Lists } from '../../explore/lists.js'
import { RepoContextError } from '../../receipt/errors.js'
import type { Discovery } from '../../receipt/receipt.js'
import { maskCommand } from '../../repo/never-shown/mask.js'
import { sameChange } from '../change-view.js'
import type { Call } from '../command.js'
import { withinUsualSize } from '../fitting.js'
import { counted } from '../style.js'
import type { TestAffectedInput } from './command.js'

export { view } from './view.js'

type Result = Discovery<TestsData>

const USUAL_LIMIT = 20
const SAY_HOW = 'Set commands.fallbackTest in repo-context.json.'
const SAY_HOW_OR_NOT =
  'Set commands.testsByDomain or commands.fallbackTest in repo-context.json, or list them in tests.ignore.'
const NOTHING_KNOWN = 'No test and no test command is known here.'

export async function run(call: Call<Result>, input: TestAffectedInput): Promise<Result> {
  const { shell } = call
  if (input.run && !shell)
    throw new RepoContextError('usage', '--run works only on the command line.', 'Run data.commands yourself.')
  const [result, { unrun, essential, scope, commands }] = await withChange(call, input, (examined) => {
    const found = affectedTests(examined.setting, examined.study, call.repository.config, {
      top: input.top,
      args: shell?.args ?? [],
    })
    return [resultOf(call, input, examined, found), found] as const
  })
  if (!input.run) return result
  // An exit code of 0 would say that the tests passed.
  const lacking = commands.length === 0 ? unrun : essential
  if (lacking.length > 0) throw new RepoContextError('not_found', noCommandFor(lacking), SAY_HOW_OR_NOT)
  if (scope !== 'none' && commands.length === 0) throw new RepoContextError('not_found', NOTHING_KNOWN, SAY_HOW)
  const exitCodes = await shell!.run(commands, call.repository.root)
  return { ...result, data: { ...result.data, exitCodes }, next: [] }
}

export function exitCodeOf({ data }: Result): number {
  return data.exitCodes?.find((code) => code !== 0) ?? 0
}

function resultOf(call: Call<Result>, input: TestAffectedInput, examined: Examined, found: AffectedTests): Result {
  const { change, setting, study, common } = examined
  const { scope, tests, commands, dropped, widened } = found
  const same = scope === 'none' ? undefined : sameChange(input)
  const atLimit = (limit: number): Result => {
    const lists = new Lists(input.limit === undefined ? limit : Math.max(limit, USUAL_LIMIT))
    const shown = lists.bounded(tests, input.format === 'paths' ? Infinity : input.summary ? 0 : limit)
    const data: TestsData = {
      scope,
      selected: tests.length,
      total: setting.tests.length,
      tests: shown.map(({ path, reason }) => ({ path, reason: reason() })),
      // A script may set a token for its runner.
      commands: commands.map(maskCommand),
      widened: lists.bounded(widened),
      ...(dropped > 0 && { incomplete: true }),
      changed: lists.bounded(change.files.map(({ path }) => path)),
      passedOver: lists.bounded(study.passedOver),
      omitted: lists.omitted + dropped,
    }
    return {
      status: scope === 'none' ? 'empty' : 'ok',
      data,
      ...common,
      confidence: dropped > 0 ? 'low' : widened.length > 0 ? 'medium' : 'high',
      truncated: data.omitted > 0,
      next: same ? [call.spell('impact', ...same)] : [],
      warnings: [...common.warnings, ...warningsOf(found)],
    }
  }
  const withoutCommands = (result: Result): string => call.render({ ...result, data: { ...result.data, commands: [] } })
  return withinUsualSize(atLimit, withoutCommands, {
    given: input.format === 'paths' ? USUAL_LIMIT : input.limit,
    usual: USUAL_LIMIT,
  })
}

function warningsOf({ scope, tests, commands, dropped, unrun, warnings }: AffectedTests): string[] {
  const unknown =
    commands.length > 0
      ? 'No test file is recognised, so only the commands say what to run.'
      : `${NOTHING_KNOWN} ${SAY_HOW}`
  return [
    ...(dropped > 0 ? [`This is incomplete: --top leaves out ${counted(dropped, 'affected test')}.`] : []),
    ...(unrun.length > 0 ? [`${noCommandFor(unrun)} ${SAY_HOW_OR_NOT}`] : []),
    ...(scope !== 'none' && tests.length === 0 ? [unknown] : []),
    ...warnings,
  ]
}

function noCommandFor([first, ...others]: readonly string[]): string {
  return `No command is known that runs ${first!}${others.length > 0 ? ` and ${counted(others.length, 'other test')}` : ''}.`
}
