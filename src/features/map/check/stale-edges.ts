import type { Problem } from '../../../output/problems.js'
import { warningAt } from '../../../repo/config/problems.js'
import { holds } from '../../../util/paths.js'
import type { AuthoredMap } from '../format/authored.js'
import type { MapWorkspace } from '../format/types.js'
import type { ResolvedMap } from '../model/resolved-map.js'
import type { Crossing } from './crossings.js'

/** An edge of the map that neither a manifest nor an import bears out. */
export interface StaleEdge {
  list: 'workspaces' | 'domains'
  /** The positions of the entry, and of the edge in its `dependsOn`. */
  at: [entry: number, edge: number]
  from: string
  to: string
}

export function staleEdges(resolvedMap: ResolvedMap, crossings: readonly Crossing[]): StaleEdge[] {
  const isUnfounded = (users: readonly MapWorkspace[], used: readonly MapWorkspace[]): boolean =>
    users.length * used.length > 0 &&
    users.every((user) => used.every((other) => isUnused(resolvedMap, crossings, user, other)))
  const named = (id: string): MapWorkspace[] => [resolvedMap.workspaceNamed(id) ?? []].flat()
  /** None for a domain that also holds code outside its workspaces. */
  const makingUp = (id: string): MapWorkspace[] => {
    const domain = resolvedMap.domainNamed(id)
    const own = domain ? resolvedMap.workspacesIn(domain) : []
    return domain?.boundaries.every((boundary) => own.some(({ path }) => holds(path, boundary))) ? own : []
  }
  const lists = [
    { list: 'workspaces', entries: resolvedMap.document.workspaces ?? [], membersOf: named },
    { list: 'domains', entries: resolvedMap.domains, membersOf: makingUp },
  ] as const
  return lists.flatMap(({ list, entries, membersOf }) =>
    entries.flatMap(({ id: from, dependsOn = [] }, entry) =>
      dependsOn.flatMap((to, edge): StaleEdge[] =>
        isUnfounded(membersOf(from), membersOf(to)) ||
        (list === 'domains' && resolvedMap.domainNamed(to)?.boundaries.length === 0)
          ? [{ list, at: [entry, edge], from, to }]
          : [],
      ),
    ),
  )
}

/** Only manifests of one ecosystem can state an edge, so only there can it be missed. Any other is the author's word. */
function isUnused(
  resolvedMap: ResolvedMap,
  crossings: readonly Crossing[],
  user: MapWorkspace,
  other: MapWorkspace,
): boolean {
  const [own, theirs] = [resolvedMap.manifestsAt(user.path), resolvedMap.manifestsAt(other.path)]
  if (!own?.packages.some(({ ecosystem }) => theirs?.packages.some((known) => known.ecosystem === ecosystem)))
    return false
  return (
    !own.packages.some(({ dependencies }) => dependencies.some(({ path }) => path === other.path)) &&
    !crossings.some(({ from, to }) => from.workspace === user.id && to.workspace === other.id)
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
