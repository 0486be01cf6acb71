import { warningAt, type Problem } from '../../receipt/problems.js'
import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import { sumOf } from '../../repo/sum.js'
import type { Atlas } from '../atlas.js'
import type { Crossing } from './crossings.js'

/** Where a dependency's own dependencies can be imported too. */
const TRANSITIVE = ['maven', 'gradle']

/** One warning for each edge that imports cross and the map lacks. */
export function importProblems(atlas: Atlas, crossings: readonly Crossing[]): Problem[] {
  const reachOf = memoised((id) => reachableFrom(atlas, id))
  const breaches = crossings.flatMap((crossing) => {
    const edge = lackingEdge(atlas, crossing, reachOf)
    return edge ? [{ ...crossing, edge }] : []
  })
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

function reachableFrom(atlas: Atlas, id: string): Set<string> {
  const { path, dependsOn } = atlas.workspaceNamed(id)!
  const reach = new Set(dependsOn)
  if (atlas.manifestsAt(path)?.packages.some(({ ecosystem }) => TRANSITIVE.includes(ecosystem)))
    for (const needed of reach) for (const next of atlas.workspaceNamed(needed)?.dependsOn ?? []) reach.add(next)
  return reach
}

/** Between workspaces an edge is always needed; elsewhere only by a domain that states its edges. */
function lackingEdge(
  atlas: Atlas,
  { from, to }: Crossing,
  reachOf: (id: string) => Set<string>,
): [string, string] | undefined {
  const pairOf = (a: string | undefined, b: string | undefined): [string, string] | undefined =>
    a === undefined || b === undefined || a === b ? undefined : [a, b]
  const [workspaces, domains] = [pairOf(from.workspace, to.workspace), pairOf(from.domain, to.domain)]
  const stated = domains && atlas.domainNamed(domains[0])?.dependsOn
  if (domains && stated?.includes(domains[1])) return undefined
  if (!workspaces) return stated && domains
  if (reachOf(workspaces[0]).has(workspaces[1])) return undefined
  return atlas.map.workspaces ? workspaces : domains
}
