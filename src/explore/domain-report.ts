import type { Config } from '../config/schema.js'
import type { Atlas } from '../map/atlas.js'
import type { PlacedMarker } from '../map/markers.js'
import { testCommandsOf } from '../map/test-commands.js'
import type { Domain, Flow, Landmark, MapState, MapWorkspace } from '../map/types.js'
import { shortened } from '../receipt/clip.js'
import { RepoContextError } from '../receipt/errors.js'
import { didYouMean } from '../receipt/suggest.js'
import { baseNameOf, resolveFrom, ROOT } from '../repo/folders.js'
import { Lists } from './lists.js'
import type { Mapped } from '../map/with-map.js'

export interface DomainData {
  id: string
  description: string
  map: MapState
  aliases: string[]
  boundaries: string[]
  workspaces: Omit<MapWorkspace, 'domain'>[]
  landmarks: Landmark[]
  markers: PlacedMarker[]
  /** Those with a step here. */
  flows: Flow[]
  /** The ids of domains. */
  dependsOn: string[]
  dependents: string[]
  testCommands: string[]
  /** How many entries the lists lack in all. */
  omitted: number
}

const MOST_SUGGESTED = 12
const LONGEST_DESCRIPTION = 1000

/** By its id, else by an alias, one of its workspaces or its folder. */
export function domainCalled(atlas: Atlas, name: string): Domain {
  const isIt = (known: string): boolean => known.toLowerCase() === name.toLowerCase()
  const path = resolveFrom(ROOT, name)
  const having = (names: (domain: Domain) => string[]): Domain | undefined =>
    atlas.domains.find((domain) => names(domain).some(isIt))
  const found =
    atlas.domainNamed(name) ??
    having(({ id, aliases }) => [id, ...aliases]) ??
    having((domain) => atlas.workspacesIn(domain).map(({ id }) => id)) ??
    atlas.domains.find(({ boundaries }) => boundaries.includes(path)) ??
    having(({ id, boundaries }) => [id, ...boundaries].map(baseNameOf))
  if (found) return found
  const ids = atlas.domains.map(({ id }) => id)
  const known = `The domains are: ${ids.slice(0, MOST_SUGGESTED).join(', ')}${ids.length > MOST_SUGGESTED ? ', and more that `orient` lists' : ''}.`
  throw new RepoContextError(
    'not_found',
    `No domain is named ${name}.${didYouMean(name, ids)}`,
    ids.length > 0 ? known : 'The map has no domain.',
  )
}

export function reportOn(
  { atlas, markers, state, snapshot }: Mapped,
  domain: Domain,
  config: Config,
  limit: number,
): DomainData {
  const { id } = domain
  const isHere = (path: string): boolean => atlas.territory.domainOf(path) === domain
  const edges = atlas.domainEdges()
  const lists = new Lists(limit)
  const marked = new Set(markers.filter(({ kind, path }) => kind === 'flow' && isHere(path)).map(({ name }) => name))
  const flows = atlas.flows.filter((flow) => flow.steps.some(isHere) || marked.has(flow.id))
  return {
    id,
    description: shortened(domain.description, LONGEST_DESCRIPTION),
    map: state,
    aliases: lists.bounded(domain.aliases),
    boundaries: lists.bounded(domain.boundaries),
    workspaces: lists
      .bounded(atlas.workspacesIn(domain))
      .map((own) => ({ id: own.id, path: own.path, dependsOn: lists.bounded(own.dependsOn) })),
    landmarks: lists.bounded(domain.landmarks),
    markers: lists.bounded(markers.filter(({ kind, name, path }) => (kind === 'domain' ? name === id : isHere(path)))),
    flows: lists.bounded(flows).map((flow) => ({ ...flow, steps: lists.bounded(flow.steps) })),
    dependsOn: lists.bounded(edges.get(id) ?? []),
    dependents: lists.bounded([...edges].flatMap(([from, targets]) => (targets.includes(id) ? [from] : []))),
    testCommands: testCommandsOf(atlas, domain, config, snapshot.listing),
    omitted: lists.omitted,
  }
}
