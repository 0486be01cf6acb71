import { examineChange, type ExaminedChange } from '../../features/impact/analysis.js'
import type { TestsData } from '../../features/impact/data.js'
import { affectedTests, type AffectedTests } from '../../features/tests/affected-tests.js'
import { RepoContextError } from '../../output/errors.js'
import { Lists } from '../../output/lists.js'
import type { Discovery } from '../../output/receipt.js'
import { maskCommand } from '../../repo/redaction/mask.js'
import { omittedLine, passedOverLine, sameChange } from '../shared/change-view.js'
import type { Call, Viewing } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { counted, oneLine, plain, section, type Style } from '../shared/style.js'
import type { TestAffectedInput } from './command.js'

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
  const examined = await examineChange(call.tree, input)
  const found = await affectedTests(examined.context, examined.analysis, call.repository.config, {
    top: input.top,
    args: shell?.args ?? [],
  })
  const result = resultOf(call, input, examined, found)
  const { unrun, essential, scope, commands } = found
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

function resultOf(
  call: Call<Result>,
  input: TestAffectedInput,
  examined: ExaminedChange,
  found: AffectedTests,
): Result {
  const { change, context, analysis, common } = examined
  const { scope, tests, commands, dropped, widened } = found
  const same = scope === 'none' ? undefined : sameChange(input)
  const atLimit = (limit: number): Result => {
    const lists = new Lists(input.limit === undefined ? limit : Math.max(limit, USUAL_LIMIT))
    const shown = lists.bounded(tests, input.format === 'paths' ? Infinity : input.summary ? 0 : limit)
    const data: TestsData = {
      scope,
      selected: tests.length,
      total: context.tests.length,
      tests: shown.map(({ path, reason }) => ({ path, reason: reason() })),
      // A script may set a token for its runner.
      commands: commands.map(maskCommand),
      widened: lists.bounded(widened),
      ...(dropped > 0 && { incomplete: true }),
      changed: lists.bounded(change.files.map(({ path }) => path)),
      passedOver: lists.bounded(analysis.passedOver),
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

export function view(
  { data, next }: Discovery<TestsData>,
  style: Style,
  { input }: Viewing<TestAffectedInput>,
): string {
  // A program reads these, so only a terminal gets them changed.
  if (input.format === 'paths') return data.tests.map(({ path }) => (style.terminal ? oneLine(path) : path)).join('\n')
  const { dim, bold } = style.colors
  const widened = data.widened.map(({ reason, to }) => oneLine(`to ${to ?? 'everything'}: ${reason}`))
  const notes = [...section('widened', widened, style), ...passedOverLine(data, style)]
  if (data.exitCodes) return [bold(headOf(data) + outcomeOf(data.exitCodes)), ...notes].join('\n')
  return [
    bold(headOf(data)),
    ...data.tests.map(({ path, reason }) => `  ${style.place(path)}  ${dim(oneLine(reason))}`),
    ...(input.summary ? [] : omittedLine(data.selected - data.tests.length, style)),
    ...notes,
    ...section('commands', data.commands.map(plain), style),
    ...style.next(next),
  ].join('\n')
}

function headOf({ scope, selected, total, changed, incomplete }: TestsData): string {
  if (scope === 'none') return `scope none: ${changed.length === 0 ? 'nothing changed' : 'no test is affected'}`
  if (incomplete) return `incomplete: only the likeliest ${counted(selected, 'test file')} of scope ${scope}`
  return `scope ${scope}: ${selected} of ${counted(total, 'test file')}`
}

function outcomeOf(exitCodes: readonly number[]): string {
  const failed = exitCodes.filter((code) => code !== 0).length
  if (exitCodes.length === 0) return ''
  return failed > 0
    ? `; ${failed} of ${counted(exitCodes.length, 'command')} failed`
    : `; ${counted(exitCodes.length, 'command')} passed`
}
