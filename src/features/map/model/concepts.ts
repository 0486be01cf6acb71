import { groupedBy } from '../../../util/collections.js'
import type { Domain, RepoMap } from '../format/types.js'
import type { PlacedMarker } from './markers.js'
import { unscoped } from './names.js'

export interface ConceptLocation {
  path: string
  line?: number
  description?: string
}

/** Something that the map or the markers give a name to. */
export interface Concept {
  kind: 'domain' | 'flow' | 'role'
  id: string
  /** The concept's id, and whatever else it is called. */
  names: string[]
  description: string
  /** A domain's landmarks, a flow's steps, and the places that are marked with it. */
  spots: ConceptLocation[]
  domain?: Domain
  /** False for what only markers name. */
  isInMap: boolean
}

/** What the map and the markers name: domains, then flows, then roles. */
export function conceptsOf({ domains, flows, workspaces = [] }: RepoMap, markers: readonly PlacedMarker[]): Concept[] {
  const marked = groupedBy(markers, ({ kind, name }) => `${kind} ${name}`)
  const conceptOf = (
    kind: Concept['kind'],
    id: string,
    description: string,
    own: ConceptLocation[],
    others: string[] = [],
  ): Concept => {
    const marks = marked.get(`${kind} ${id}`)?.map(({ path, line }): ConceptLocation => ({ path, line })) ?? []
    const spots = [
      ...own.map((spot) => ({ ...marks.find(({ path }) => path === spot.path), ...spot })),
      ...marks.filter(({ path }) => !own.some((spot) => spot.path === path)),
    ]
    const names = [id, ...others].flatMap((name) => [name, unscoped(name)])
    return { kind, id, names: [...new Set(names)], description, spots, isInMap: true }
  }
  const withMarked = (kind: Concept['kind'], loadedMap: Concept[]): Concept[] => {
    const names = new Set(markers.flatMap((marker) => (marker.kind === kind ? [marker.name] : [])))
    for (const { id } of loadedMap) names.delete(id)
    return [...loadedMap, ...[...names].map((name) => ({ ...conceptOf(kind, name, '', []), isInMap: false }))]
  }
  const byRole = groupedBy(
    domains.flatMap(({ landmarks }) => landmarks),
    ({ role }) => role,
  )
  const members = groupedBy(workspaces, ({ domain }) => domain)
  const ofDomain = (domain: Domain): Concept => {
    const [only, second] = members.get(domain.id) ?? []
    const names = [...domain.aliases, ...(only && !second ? [only.id] : [])]
    return { ...conceptOf('domain', domain.id, domain.description, domain.landmarks, names), domain }
  }
  return [
    ...withMarked('domain', domains.map(ofDomain)),
    ...withMarked(
      'flow',
      flows.map(({ id, description, steps }) =>
        conceptOf(
          'flow',
          id,
          description,
          steps.map((path) => ({ path })),
        ),
      ),
    ),
    ...withMarked(
      'role',
      [...byRole].map(([role, landmarks]) => conceptOf('role', role, '', landmarks)),
    ),
  ]
}
