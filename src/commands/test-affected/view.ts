import { TEST_OUTCOMES, type TestOutcome, type TestsData } from '../../features/impact/data.js'
import type { Discovery } from '../../output/receipt.js'
import { SHORT_SHA } from '../../repo/git/commits.js'
import { groupedBy } from '../../util/collections.js'
import { omittedLine, passedOverLine } from '../shared/change-view.js'
import type { Viewing } from '../shared/command.js'
import { counted, listLine, oneLine, plain, section, type Style } from '../shared/style.js'
import type { TestAffectedInput } from './command.js'

const LONGEST_SHOWN_COMMAND = 200

export function view(
  { data, next }: Discovery<TestsData>,
  style: Style,
  { input }: Viewing<TestAffectedInput>,
): string {
  // A program reads these, so only a terminal gets them changed.
  if (input.format === 'paths') return data.tests.map(({ path }) => (style.terminal ? oneLine(path) : path)).join('\n')
  if (data.markdown !== undefined) return data.markdown
  const { dim, bold } = style.colors
  const widened = [...new Set(data.widened.map(({ reason, to }) => oneLine(`to ${to ?? 'everything'}: ${reason}`)))]
  const notes = [...section('widened', widened, style), ...recordingLines(data, style), ...passedOverLine(data, style)]
  if (data.exitCodes) {
    const bad = data.tests.filter(({ outcome }) => outcome === 'failed' || outcome === 'not_run')
    const lines = bad.map(({ path, outcome }) => `  ${style.place(path)}  ${dim(inWords(outcome!))}`)
    return [bold([headOf(data), ...endOf(data)].join('; ')), ...lines, ...notes].join('\n')
  }
  return [
    bold(headOf(data)),
    ...testLines(data, style),
    ...(input.summary ? [] : omittedLine(data.selected - data.tests.length, style)),
    ...notes,
    ...section(
      'commands',
      data.commands.map((command) => plain(style.terminal ? shortCommand(command) : command)),
      style,
    ),
    ...style.next(next),
  ].join('\n')
}

/** A reason stands once, above the tests that share it, and not at all where `widened` has it. */
function testLines({ tests, widened }: TestsData, style: Style): string[] {
  const { dim } = style.colors
  const said = new Set(widened.map(({ reason }) => reason))
  const ownOf = (reason: string): string =>
    reason
      .split('; ')
      .filter((part) => !said.has(part))
      .join('; ')
  return [...groupedBy(tests, ({ reason }) => ownOf(reason))].flatMap(([reason, some]) => {
    if (reason === '') return some.map(({ path }) => `  ${style.place(path)}`)
    if (some.length === 1) return `  ${style.place(some[0]!.path)}  ${dim(oneLine(reason))}`
    return [`  ${dim(`${oneLine(reason)}:`)}`, ...some.map(({ path }) => `    ${style.place(path)}`)]
  })
}

/** The mark at its end keeps the shortened command from being run as if it were whole. */
function shortCommand(command: string): string {
  const kept = command.slice(0, Math.max(command.lastIndexOf(' ', LONGEST_SHOWN_COMMAND), 0))
  const rest = command.slice(kept.length).trim().split(' ').length
  return command.length <= LONGEST_SHOWN_COMMAND || kept === ''
    ? command
    : `${kept} … (${counted(rest, 'more word')}; use --run, or --json for all)`
}

function recordingLines({ recording }: TestsData, style: Style): string[] {
  if (!recording) return []
  const left = recording.unvouched.map(({ path, reason }) => oneLine(`${path}: ${reason}`))
  return [
    ...listLine('recording', [`${recording.file}, of ${recording.commit.slice(0, SHORT_SHA)}`], style),
    ...section('left to the source', left, style),
  ]
}

export function headOf({ scope, selected, total, changed, incomplete, shard }: TestsData): string {
  if (shard)
    return `shard ${shard.number}/${shard.of}: ${selected} of ${counted(total, 'test file')}${incomplete ? ', incomplete' : ''}`
  if (scope === 'none') return `scope none: ${changed.length === 0 ? 'nothing changed' : 'no test is affected'}`
  if (incomplete) return `incomplete: only the likeliest ${counted(selected, 'test file')} of scope ${scope}`
  return `scope ${scope}: ${selected} of ${counted(total, 'test file')}`
}

/** How the commands and the tests ended. */
export function endOf({ exitCodes = [], outcomes }: TestsData): string[] {
  const failed = exitCodes.filter((code) => code !== 0).length
  const commands = counted(exitCodes.length, 'command')
  const tests = TEST_OUTCOMES.flatMap((outcome) =>
    outcomes?.[outcome] ? `${outcomes[outcome]} ${inWords(outcome)}` : [],
  )
  return [
    ...(exitCodes.length > 0 ? [failed > 0 ? `${failed} of ${commands} failed` : `${commands} passed`] : []),
    ...(tests.length > 0 ? [`test files: ${tests.join(', ')}`] : []),
  ]
}

function inWords(outcome: TestOutcome): string {
  return outcome.replace('_', ' ')
}
