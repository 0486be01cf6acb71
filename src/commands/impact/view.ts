import type { ImpactData, ImpactFile } from '../../change/data.js'
import { nameOf } from '../../change/parts.js'
import type { Discovery } from '../../receipt/receipt.js'
import { omittedLine, passedOverLine } from '../change-view.js'
import type { Viewing } from '../command.js'
import { listLine, oneLine, section, type Style } from '../style.js'
import type { ImpactInput } from './command.js'

export function view(
  { status, data, next }: Discovery<ImpactData>,
  style: Style,
  { input }: Viewing<ImpactInput>,
): string {
  if (data.mermaid !== undefined) return data.mermaid
  const { dim, bold } = style.colors
  const hidden = new Set([...data.passedOver.map(({ path }) => path), ...data.renamed.map(({ from }) => from)])
  const changed = data.changed
    .filter((path) => !hidden.has(path))
    .map((path) => {
      const from = data.renamed.find(({ to }) => to === path)?.from
      return from === undefined ? (data.deleted.includes(path) ? `${path} (deleted)` : path) : `${path} (was ${from})`
    })
  // Where all are domains of one workspace, its name would start every line and say nothing.
  const isOneWorkspace = data.affected.length > 1 && new Set(data.affected.map(nameOf)).size === 1
  const affected = data.affected.map((part) => {
    const domain = part.domain === null || part.domain === nameOf(part) ? '' : ` in ${part.domain}`
    const name = isOneWorkspace ? (part.domain ?? nameOf(part)) : nameOf(part) + domain
    return `${bold(oneLine(name))}  ${dim(oneLine(part.reason))}`
  })
  return [
    ...(status === 'empty' ? [data.changed.length === 0 ? 'Nothing changed.' : 'Nothing is affected.'] : []),
    ...listLine('changed', changed, style),
    ...section('affected', affected, style),
    ...section(
      'files',
      data.files.map((file) => `${style.place(file.path)}  ${dim(oneLine(wayTo(file)))}`),
      style,
    ),
    ...listLine('usually changed too', data.companions, style),
    ...section(
      'may affect more',
      data.unseen.map(({ reason }) => oneLine(reason)),
      style,
    ),
    ...passedOverLine(data, style),
    ...(input.summary ? [] : omittedLine(data.omitted, style)),
    ...style.next(next),
  ].join('\n')
}

function wayTo({ depth, via, uses, unsure }: ImpactFile): string {
  return uses ? `uses ${uses.join(', ')}` : `${unsure ? 'maybe, ' : ''}depth ${depth}, via ${via}`
}
