import { warningAt, type Problem } from '../../receipt/problems.js'
import { holds } from '../../repo/folders.js'
import { memoised } from '../../repo/memoised.js'
import { dependenciesOf } from '../../workspaces/layout.js'
import type { Atlas } from '../atlas.js'
import type { AuthoredMap } from '../authored.js'
import type { MapWorkspace } from '../types.js'
import type { Crossing } from './crossings.js'

/** An edge of the map that neither a manifest nor an import bears out. */
export interface StaleEdge {
  list: 'workspaces' | 'domains'
  /** The positions of the entry, and of the edge in its `dependsOn`. */
  at: [entry: number, edge: number]
  from: string
  to: string
}

/** Where a dependency's own dependencies can be imported too. */
const TRANSITIVE = ['maven', 'gradle']

export function importProblems(atlas: Atlas, crossings: readonly Crossing[]): Problem[] {
  const reachOf = memoised((id) => {
    const workspace = atlas.workspaceNamed(id)!
    const reach = new Set(workspace.dependsOn)
    if (atlas.manifestsAt(workspace.path)?.packages.some(({ ecosystem }) => TRANSITIVE.includes(ecosystem)))
      for (const needed of reach) for (const next of atlas.workspaceNamed(needed)?.dependsOn ?? []) reach.add(next)
    return reach
  })
  const undeclared = ({ from, to }: Crossing): [string, string] | undefined => {
    const stated = atlas.domainNamed(from.domain ?? '')?.dependsOn
    const crossesDomains = from.domain !== undefined && to.domain !== undefined && from.domain !== to.domain
    if (to.domain !== undefined && stated?.includes(to.domain)) return undefined
    if (from.workspace === undefined || to.workspace === undefined || from.workspace === to.workspace)
      return stated && crossesDomains ? [from.domain!, to.domain!] : undefined
    if (reachOf(from.workspace).has(to.workspace)) return undefined
    if (atlas.map.workspaces) return [from.workspace, to.workspace]
    return crossesDomains ? [from.domain!, to.domain!] : undefined
  }
  const byEdge = new Map<string, Crossing & { edge: [string, string] }>()
  for (const crossing of crossings) {
    const edge = undeclared(crossing)
    const earlier = edge && byEdge.get(edge.join('\0'))
    if (edge)
      byEdge.set(edge.join('\0'), { ...(earlier ?? crossing), edge, count: crossing.count + (earlier?.count ?? 0) })
  }
  return [...byEdge.values()].map(({ edge: [from, to], file, line, target, count }) =>
    warningAt(
      'undeclared_import',
      { file, line },
      `${from} imports ${target}${count > 1 ? ` (and ${count - 1} more)` : ''} from ${to}, but does not depend on it.`,
      `Remove the import, or add ${to} to the dependsOn of ${from}.`,
    ),
  )
}

/** Only manifests of one ecosystem can state an edge, so only there can it be missed. Any other is the author's word. */
export function staleEdges(atlas: Atlas, crossings: readonly Crossing[]): StaleEdge[] {
  const isUnfounded = (users: readonly MapWorkspace[], used: readonly MapWorkspace[]): boolean =>
    users.length * used.length > 0 &&
    users.every((user) =>
      used.every((other) => {
        const [own, theirs] = [atlas.manifestsAt(user.path), atlas.manifestsAt(other.path)]
        const shared = own?.packages.some(({ ecosystem }) =>
          theirs?.packages.some((known) => known.ecosystem === ecosystem),
        )
        return (
          shared &&
          !dependenciesOf(own!).some(({ path }) => path === other.path) &&
          !crossings.some(({ from, to }) => from.workspace === user.id && to.workspace === other.id)
        )
      }),
    )
  const named = (id: string): MapWorkspace[] => [atlas.workspaceNamed(id) ?? []].flat()
  /** None for a domain that also holds code outside its workspaces. */
  const makingUp = (id: string): MapWorkspace[] => {
    const domain = atlas.domainNamed(id)
    const own = domain ? atlas.workspacesIn(domain) : []
    return domain?.boundaries.every((boundary) => own.some(({ path }) => holds(path, boundary))) ? own : []
  }
  const lists = [
    { list: 'workspaces', entries: atlas.map.workspaces ?? [], membersOf: named },
    { list: 'domains', entries: atlas.domains, membersOf: makingUp },
  ] as const
  return lists.flatMap(({ list, entries, membersOf }) =>
    entries.flatMap(({ id: from, dependsOn = [] }, entry) =>
      dependsOn.flatMap((to, edge): StaleEdge[] =>
        isUnfounded(membersOf(from), membersOf(to)) ? [{ list, at: [entry, edge], from, to }] : [],
      ),
    ),
  )
}

export function staleEdgeProblem({ placeOf }: AuthoredMap, { list, at: [entry, edge], from, to }: StaleEdge): Problem {
  const message = `${from} depends on ${to} in the map, but in no manifest and no import.`
  return warningAt(
    'stale_dependency',
    placeOf([list, entry, 'dependsOn', edge]),
    message,
    'Run `map sync` to remove it.',
  )
}
