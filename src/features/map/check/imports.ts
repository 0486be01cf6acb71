import { ecosystemOf } from '../../../languages/lookup.js'
import type { Problem } from '../../../output/problems.js'
import { warningAt } from '../../../repo/config/problems.js'
import { groupedBy, memoised, sumOf } from '../../../util/collections.js'
import type { ResolvedMap } from '../model/resolved-map.js'
import type { Crossing } from './crossings.js'

/** One warning for each edge that imports cross and the map lacks. */
export function importProblems(resolvedMap: ResolvedMap, crossings: readonly Crossing[]): Problem[] {
  const breaches = breachesOf(resolvedMap, crossings)
  return [...groupedBy(breaches, ({ edge }) => edge.join('\0')).values()].map((alike) => {
    const { edge, file, line, target } = alike[0]!
    const [from, to] = edge
    const others = sumOf(alike, ({ count }) => count) - 1
    const message = `${from} imports ${target}${others > 0 ? ` (and ${others} more)` : ''} from ${to}, but does not depend on it.`
    return warningAt(
      'undeclared_import',
      { file, line },
      message,
      `Remove the import, or add ${to} to the dependsOn of ${from}.`,
    )
  })
}

/** The crossings that the map does not allow, each with the edge that would. */
export function breachesOf(
  resolvedMap: ResolvedMap,
  crossings: readonly Crossing[],
): (Crossing & { edge: [string, string] })[] {
  const reachOf = memoised((id) => reachableFrom(resolvedMap, id))
  return crossings.flatMap((crossing) => {
    const edge = lackingEdge(resolvedMap, crossing, reachOf)
    return edge ? [{ ...crossing, edge }] : []
  })
}

function reachableFrom(resolvedMap: ResolvedMap, id: string): Set<string> {
  const { path, dependsOn } = resolvedMap.workspaceNamed(id)!
  const reach = new Set(dependsOn)
  if (resolvedMap.manifestsAt(path)?.packages.some((known) => ecosystemOf(known).isTransitive))
    for (const needed of reach) for (const next of resolvedMap.workspaceNamed(needed)?.dependsOn ?? []) reach.add(next)
  return reach
}

/** Between workspaces an edge is always needed; elsewhere only by a domain that states its edges. */
function lackingEdge(
  resolvedMap: ResolvedMap,
  { from, to }: Crossing,
  reachOf: (id: string) => Set<string>,
): [string, string] | undefined {
  const pairOf = (a: string | undefined, b: string | undefined): [string, string] | undefined =>
    a === undefined || b === undefined || a === b ? undefined : [a, b]
  const [workspaces, domains] = [pairOf(from.workspace, to.workspace), pairOf(from.domain, to.domain)]
  const stated = domains && resolvedMap.domainNamed(domains[0])?.dependsOn
  if (domains && stated?.includes(domains[1])) return undefined
  if (!workspaces) return stated && domains
  if (reachOf(workspaces[0]).has(workspaces[1])) return undefined
  return resolvedMap.document.workspaces ? workspaces : domains
}
