import { isWholeDomain, type OrientData, type OrientDomain } from '../../explore/orientation.js'
import type { Discovery } from '../../receipt/receipt.js'
import { MAP_IN_WORDS } from '../map-view.js'
import { counted, listLine, oneLine, section, type Style } from '../style.js'

const REVISION_LENGTH = 10

export function view({ data, source, next }: Discovery<OrientData>, style: Style): string {
  const { name, description, stack, commands = [], domains, workspaces = [], flows = [], omitted } = data
  const { bold, dim } = style.colors
  const state = [
    MAP_IN_WORDS[data.map],
    ...(source.revision
      ? [`at ${source.revision.slice(0, REVISION_LENGTH)}${source.dirty ? ', with uncommitted changes' : ''}`]
      : []),
    ...(omitted > 0
      ? [`${omitted} ${stack ? 'workspaces or other parts' : 'domains'} not listed (raise --budget)`]
      : []),
  ]
  const inner = workspaces.filter((workspace) => !isWholeDomain(workspace, domains))
  return [
    bold(oneLine(name)) + (description ? `: ${oneLine(description)}` : ''),
    ...listLine('stack', [...new Set([...(stack?.languages ?? []), ...(stack?.tools ?? [])])], style),
    ...listLine('run', commands, style, '; '),
    ...(stack
      ? section(
          'domains',
          domains.flatMap((domain) => domainLines(domain, style)),
          style,
        )
      : listLine(
          'domains',
          domains.map(({ id }) => id),
          style,
        )),
    ...section(
      'workspaces',
      inner.map(({ id, path, domain }) => `${oneLine(id)}  ${style.place(path)}  ${dim(`in ${oneLine(domain)}`)}`),
      style,
    ),
    ...section(
      'flows',
      flows.map(({ id, description: about }) => `${bold(oneLine(id))}  ${oneLine(about)}`),
      style,
    ),
    ...listLine('search profiles', data.profiles, style),
    ...listLine('repo-context has', data.capabilities, style),
    dim(state.join('; ')),
    ...style.next(next),
  ].join('\n')
}

function domainLines(domain: OrientDomain, style: Style): string[] {
  const { id, description = '', boundaries = [], workspaces, aliases = [], landmarks = [], dependsOn = [] } = domain
  const places = boundaries.join() === id ? [] : [boundaries.map((path) => style.place(path)).join(', ')]
  const size = workspaces ? [style.colors.dim(`(${counted(workspaces, 'workspace')})`)] : []
  const details = [
    ...listLine('also', aliases, style),
    ...listLine('start', landmarks, style),
    ...listLine('uses', dependsOn, style),
  ]
  return [
    [style.colors.bold(oneLine(id)), ...places, ...size, oneLine(description)].join('  ').trimEnd(),
    ...(details.length > 0 ? [`  ${details.join('; ')}`] : []),
  ]
}
