import type { BriefData, BriefSection } from '../../knowledge/brief/data.js'
import type { Discovery } from '../../receipt/receipt.js'
import { jsonLine } from '../../receipt/receipt.js'
import { sumOf } from '../../repo/sum.js'
import type { Viewing } from '../command.js'
import { counted, listLine, oneLine, PLAIN_TEXT, type Style } from '../style.js'
import type { BriefInput } from './command.js'

type Result = Discovery<BriefData>

export function view(result: Result, style: Style, { input }: Viewing<BriefInput>): string {
  if (input.format === 'text') return blockOf(result, style)
  const additionalContext = blockOf(result, PLAIN_TEXT)
  return jsonLine({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } }).trimEnd()
}

function blockOf({ data, next }: Result, style: Style): string {
  const { project, branch, about, stack, commands, sections, omitted } = data
  const header = [
    style.colors.bold(`# ${oneLine(project)}${branch === null ? '' : `, on branch ${oneLine(branch)}`}`),
    ...(about ? [oneLine(about)] : []),
    ...listLine('stack', stack, style),
    ...listLine('commands', commands, style, '; '),
  ]
  const unlisted = omitted - sumOf(sections, (section) => section.omitted)
  const footer = [
    ...(unlisted > 0 ? [style.colors.dim(`… and ${counted(unlisted, 'line')} in other sections`)] : []),
    ...style.next(next),
  ]
  return [header, ...sections.map((section) => linesOf(section, style)), footer]
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')
}

function linesOf({ kind, title, ref, lines, omitted }: BriefSection, { colors }: Style): string[] {
  const rest = ref !== undefined || kind === 'adapter' ? counted(omitted, 'more line') : `${omitted} more`
  return [colors.bold(`## ${oneLine(title)}`), ...lines.map(oneLine), ...(omitted > 0 ? [colors.dim(`… ${rest}`)] : [])]
}
