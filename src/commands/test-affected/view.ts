import type { TestsData } from '../../change/data.js'
import type { Discovery } from '../../receipt/receipt.js'
import { omittedLine, passedOverLine } from '../change-view.js'
import type { Viewing } from '../command.js'
import { counted, oneLine, plain, section, type Style } from '../style.js'
import type { TestAffectedInput } from './command.js'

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
