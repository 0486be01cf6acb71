import { dependenciesOf } from '../../../code/workspaces/layout.js'
import type { Problem } from '../../../output/problems.js'
import { warningAt } from '../../../repo/config/problems.js'
import type { AuthoredMap } from '../format/authored.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** Among workspaces, and among the domains that state their own edges. An edge for tests alone closes no cycle. */
export function cycleProblems(resolvedMap: ResolvedMap, { map, placeOf }: AuthoredMap): Problem[] {
  const workspaces = (map.workspaces ?? []).map(({ id, path, dependsOn }) => {
    const found = resolvedMap.manifestsAt(path)
    const forTests = (found ? dependenciesOf(found) : [])
      .filter(({ dev }) => dev)
      .map((edge) => resolvedMap.workspaceAt(edge.path)?.id)
    return { id, dependsOn: dependsOn.filter((other) => !forTests.includes(other)) }
  })
  return Object.entries({ workspaces, domains: map.domains }).flatMap(([list, entries]) =>
    cyclesIn(new Map(entries.map(({ id, dependsOn = [] }) => [id, dependsOn]))).map((cycle) =>
      warningAt(
        'cycle',
        placeOf([list, entries.findIndex(({ id }) => id === cycle[0]), 'dependsOn']),
        `These ${list} depend on each other: ${cycle.join(' -> ')}`,
        'Remove one of the dependencies, or move what they share to a third.',
      ),
    ),
  )
}

/** A shortest cycle through each node that is on one, unless an earlier cycle has that node. */
function cyclesIn(edges: ReadonlyMap<string, readonly string[]>): string[][] {
  const cycles: string[][] = []
  const reported = new Set<string>()
  for (const start of edges.keys()) {
    if (reported.has(start)) continue
    const cameFrom = new Map(edges.get(start)!.map((next) => [next, start]))
    for (const id of cameFrom.keys())
      for (const next of edges.get(id) ?? []) if (!cameFrom.has(next)) cameFrom.set(next, id)
    if (!cameFrom.has(start)) continue
    const cycle = [start]
    do cycle.unshift(cameFrom.get(cycle[0]!)!)
    while (cycle[0] !== start)
    for (const id of cycle) reported.add(id)
    cycles.push(cycle)
  }
  return cycles
}
