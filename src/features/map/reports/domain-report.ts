import { filesOf } from '../../../repo/files/cached.js'
import { RepoContextError } from '../../../output/errors.js'
import { Lists } from '../../../output/lists.js'
import type { Config } from '../../../repo/config/schema.js'
import { baseNameOf, resolveFrom, ROOT } from '../../../util/paths.js'
import { didYouMean } from '../../../util/suggest.js'
import { shortened } from '../../../util/text.js'
import type { LoadedMap } from '../check/load.js'
import type { Domain, Flow, Landmark, MapState, MapWorkspace } from '../format/types.js'
import type { PlacedMarker } from '../model/markers.js'
import type { ResolvedMap } from '../model/resolved-map.js'
import { testCommandsOf } from '../model/test-commands.js'

export interface DomainData {
  id: string
  description: string
  map: MapState
  aliases: string[]
  boundaries: string[]
  workspaces: Omit<MapWorkspace, 'domain'>[]
  landmarks: Landmark[]
  markers: PlacedMarker[]
  /** The flows that have a step in the domain. */
  flows: Flow[]
  /** The ids of the domains that this one depends on. */
  dependsOn: string[]
  dependents: string[]
  testCommands: string[]
  /** How many entries the lists lack in all. */
  omitted: number
}

const MOST_SUGGESTED = 12
const LONGEST_DESCRIPTION = 1000

/** By its id, else by an alias, one of its workspaces or its folder. */
export function domainCalled(resolvedMap: ResolvedMap, name: string): Domain {
  const isIt = (known: string): boolean => known.toLowerCase() === name.toLowerCase()
  const path = resolveFrom(ROOT, name)
  const having = (names: (domain: Domain) => string[]): Domain | undefined =>
    resolvedMap.domains.find((domain) => names(domain).some(isIt))
  const found =
    resolvedMap.domainNamed(name) ??
    having(({ id, aliases }) => [id, ...aliases]) ??
    having((domain) => resolvedMap.workspacesIn(domain).map(({ id }) => id)) ??
    resolvedMap.domains.find(({ boundaries }) => boundaries.includes(path)) ??
    having(({ id, boundaries }) => [id, ...boundaries].map(baseNameOf))
  if (found) return found
  const ids = resolvedMap.domains.map(({ id }) => id)
  const known = `The domains are: ${ids.slice(0, MOST_SUGGESTED).join(', ')}${ids.length > MOST_SUGGESTED ? ', and more that `orient` lists' : ''}.`
  throw new RepoContextError(
    'not_found',
    `No domain is named ${name}.${didYouMean(name, ids)}`,
    ids.length > 0 ? known : 'The map has no domain.',
  )
}

export function reportOn(
  { resolvedMap, markers, state, snapshot }: LoadedMap,
  domain: Domain,
  config: Config,
  limit: number,
): DomainData {
  const { id } = domain
  const isHere = (path: string): boolean => resolvedMap.domainIndex.domainOf(path) === domain
  const edges = resolvedMap.domainEdges()
  const lists = new Lists(limit)
  const marked = new Set(markers.filter(({ kind, path }) => kind === 'flow' && isHere(path)).map(({ name }) => name))
  const flows = resolvedMap.flows.filter((flow) => flow.steps.some(isHere) || marked.has(flow.id))
  return {
    id,
    description: shortened(domain.description, LONGEST_DESCRIPTION),
    map: state,
    aliases: lists.bounded(domain.aliases),
    boundaries: lists.bounded(domain.boundaries),
    workspaces: lists
      .bounded(resolvedMap.workspacesIn(domain))
      .map((own) => ({ id: own.id, path: own.path, dependsOn: lists.bounded(own.dependsOn) })),
    landmarks: lists.bounded(domain.landmarks),
    markers: lists.bounded(markers.filter(({ kind, name, path }) => (kind === 'domain' ? name === id : isHere(path)))),
    flows: lists.bounded(flows).map((flow) => ({ ...flow, steps: lists.bounded(flow.steps) })),
    dependsOn: lists.bounded(edges.get(id) ?? []),
    dependents: lists.bounded([...edges].flatMap(([from, targets]) => (targets.includes(id) ? [from] : []))),
    testCommands: testCommandsOf(resolvedMap, domain, config, filesOf(snapshot)),
    omitted: lists.omitted,
  }
}
