import { loadMap } from '../../features/map/check/load.js'
import { domainCalled, reportOn, type DomainData } from '../../features/map/reports/domain-report.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { mapFooter } from '../shared/map-view.js'
import { listLine, oneLine, section, type Style } from '../shared/style.js'
import type { MapInspectInput } from './command.js'

type Result = Outcome<DomainData>

const USUAL_LIMIT = 40

export async function run(call: Call<Result>, input: MapInspectInput): Promise<Result> {
  const loadedMap = await loadMap(call.tree)
  const domain = domainCalled(loadedMap.resolvedMap, input.domain)
  const resultOf = (limit: number): Result => ({
    status: 'ok',
    data: reportOn(loadedMap, domain, call.repository.config, limit),
    warnings: loadedMap.warnings,
  })
  return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
}

export function view({ data }: Result, style: Style): string {
  const { bold } = style.colors
  const spaced = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('  ')
  const landmarks = data.landmarks.map(({ path, role = '', description = '' }) =>
    spaced(style.place(path), oneLine(role), oneLine(description)),
  )
  const flows = data.flows.flatMap(({ id, description, steps }) => [
    spaced(bold(oneLine(id)), oneLine(description)),
    `  ${steps.map((path) => style.place(path)).join(' -> ')}`,
  ])
  return [
    bold(oneLine(data.id)) + (data.description ? `: ${oneLine(data.description)}` : ''),
    ...listLine('also', data.aliases, style),
    ...listLine('boundaries', data.boundaries, style),
    ...section(
      'workspaces',
      data.workspaces.map(({ id, path }) => spaced(oneLine(id), style.place(path))),
      style,
    ),
    ...section('landmarks', landmarks, style),
    ...section(
      'markers',
      data.markers.map(({ path, line, kind, name }) => spaced(style.place(path, line), oneLine(`${kind} ${name}`))),
      style,
    ),
    ...section('flows', flows, style),
    ...listLine('depends on', data.dependsOn, style),
    ...listLine('used by', data.dependents, style),
    ...section('test with', data.testCommands.map(oneLine), style),
    mapFooter(data, style),
  ].join('\n')
}
