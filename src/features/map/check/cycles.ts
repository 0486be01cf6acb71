import { dependenciesOf } from '../../../code/workspaces/layout.js'
import type { Problem } from '../../../output/problems.js'
import { warningAt } from '../../../repo/config/problems.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import type { AuthoredMap } from '../format/authored.js'
import type { MapWorkspace } from '../format/types.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** Among workspaces, and among the domains that state their own edges. An edge for tests alone closes no cycle. */
export function cycleProblems(resolvedMap: ResolvedMap, { map, placeOf }: AuthoredMap): Problem[] {
  const workspaces = lastingEdges(resolvedMap, map.workspaces ?? [])
  return Object.entries({ workspaces, domains: map.domains }).flatMap(([list, entries]) =>
    cyclesIn(new Map(entries.map(({ id, dependsOn = [] }) => [id, dependsOn])), map.acceptedCycles).map((cycle) =>
      warningAt(
        'cycle',
        placeOf([list, entries.findIndex(({ id }) => id === cycle[0]), 'dependsOn']),
        `These ${list} depend on each other: ${cycle.join(' -> ')}`,
        'Remove one of the dependencies, move what they share to a third, or list them in acceptedCycles.',
      ),
    ),
  )
}

/** The groups of workspaces that depend on each other now. */
export function cyclicGroupsOf(resolvedMap: ResolvedMap, workspaces: readonly MapWorkspace[]): string[][] {
  const edges = new Map(lastingEdges(resolvedMap, workspaces).map(({ id, dependsOn }) => [id, dependsOn]))
  const reachOf = memoised((start) => {
    const reach = new Set(edges.get(start))
    for (const id of reach) for (const next of edges.get(id) ?? []) reach.add(next)
    return reach
  })
  const ids = [...edges.keys()]
  return [
    ...groupedBy(ids, (id) =>
      reachOf(id).has(id) ? ids.find((other) => reachOf(id).has(other) && reachOf(other).has(id)) : undefined,
    ).values(),
  ]
}

function lastingEdges(
  resolvedMap: ResolvedMap,
  workspaces: readonly MapWorkspace[],
): Pick<MapWorkspace, 'id' | 'dependsOn'>[] {
  return workspaces.map(({ id, path, dependsOn }) => {
    const found = resolvedMap.manifestsAt(path)
    const forTests = (found ? dependenciesOf(found) : [])
      .filter(({ dev }) => dev)
      .map((edge) => resolvedMap.workspaceAt(edge.path)?.id)
    return { id, dependsOn: dependsOn.filter((other) => !forTests.includes(other)) }
  })
}

/** A shortest cycle through each node that is on one, unless an earlier cycle has that node. None lies within an accepted group. */
function cyclesIn(edges: ReadonlyMap<string, readonly string[]>, accepted: readonly string[][]): string[][] {
  const cycles: string[][] = []
  const reported = new Set<string>()
  for (const start of edges.keys()) {
    if (reported.has(start)) continue
    // A cycle that is not accepted has an edge that leaves a group, or starts outside any.
    const leaving = edges
      .get(start)!
      .filter((next) => !accepted.some((group) => group.includes(start) && group.includes(next)))
    const cameFrom = new Map(leaving.map((next) => [next, start]))
    for (const id of cameFrom.keys())
      for (const next of id === start ? [] : (edges.get(id) ?? [])) if (!cameFrom.has(next)) cameFrom.set(next, id)
    if (!cameFrom.has(start)) continue
    const cycle = [start]
    do cycle.unshift(cameFrom.get(cycle[0]!)!)
    while (cycle[0] !== start)
    for (const id of cycle) reported.add(id)
    cycles.push(cycle)
  }
  return cycles
}
