import { confidenceIn, loadMap } from '../../features/map/check/load.js'
import { hasMap } from '../../features/map/format/location.js'
import { byImportance, codeCountsOf } from '../../features/map/model/importance.js'
import { loadOverview } from '../../features/map/model/overview.js'
import {
  cutsOf,
  isWholeDomain,
  partsOf,
  type OrientData,
  type OrientDetail,
  type OrientDomain,
} from '../../features/map/reports/orientation.js'
import { Budget } from '../../output/budget.js'
import type { Discovery } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import type { Call } from '../shared/command.js'
import { checkCommand, inspectCommand, MAP_IN_WORDS } from '../shared/map-view.js'
import { counted, listLine, oneLine, section, type Style } from '../shared/style.js'
import type { OrientInput } from './command.js'

type Result = Discovery<OrientData>

const USUAL_BUDGETS = { full: 1490, summary: 395 }

export async function run(call: Call<Result>, input: OrientInput): Promise<Result> {
  const isSummary = input.summary === true
  // Only an authored map is checked against the markers, so without one a first call waits for no build.
  const { resolvedMap, snapshot, state, markers, warnings } = await loadMap(call.tree, {
    withMarkers: hasMap(call.repository),
  })
  const overview = isSummary ? {} : await loadOverview(snapshot, resolvedMap.layout)
  const ranked = byImportance(resolvedMap, codeCountsOf(resolvedMap, snapshot.listing))
  const isEmpty = snapshot.listing.files.size === 0
  const next = [
    ...(state === 'failing' ? [checkCommand(call)] : []),
    ...ranked.slice(0, 1).map((id) => inspectCommand(call, id)),
    ...(isSummary ? [call.spell('orient')] : [call.spell('context', '--stage', 'plan')]),
  ]
  const resultOf = (cut: OrientDetail): Result => {
    const { omitted, ...parts } = partsOf(resolvedMap, ranked, cut, isSummary)
    return {
      status: isEmpty ? 'empty' : 'ok',
      data: {
        name: resolvedMap.layout.name,
        ...overview,
        map: state,
        ...parts,
        profiles: Object.keys(call.repository.config.search?.profiles ?? {}),
        capabilities: call.commandNames,
        omitted,
      },
      source: sourceOf(snapshot),
      confidence: isEmpty ? 'none' : confidenceIn(state),
      evidence: markers.length > 0 ? ['map', 'markers'] : ['map'],
      truncated: omitted > 0,
      next: isEmpty ? [] : next,
      warnings,
    }
  }
  // Unless a budget asks for more, the text shows what the receipt would, and is shorter for it.
  const render = input.budget === undefined ? call.renderJson : call.render
  const { rough: budget } = await Budget.of(
    input.budget ?? USUAL_BUDGETS[isSummary ? 'summary' : 'full'],
    'bytes',
    render,
  )
  const cuts = cutsOf(resolvedMap)
  const result = resultOf(cuts[budget.firstFitting(cuts.length, (at) => resultOf(cuts[at]!))]!)
  return input.budget === undefined ? result : budget.require(result)
}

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
