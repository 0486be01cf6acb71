import { Link, Tier } from '../../languages/shared/links.js'
import { usedBy, type ChangeAnalysis } from './analysis.js'
import type { ChangeContext } from './change-context.js'

const MOST_SYMBOLS = 3

const LAST_STEP: Record<Link, string> = {
  [Link.member]: 'depends on',
  [Link.import]: 'imports',
  [Link.name]: 'names',
  [Link.package]: 'shares a package with',
  [Link.parent]: 'lies in the package of',
  [Link.crate]: 'is built with',
  [Link.implementation]: 'is implemented by',
  [Link.setup]: 'is set up by',
  [Link.folder]: 'names the folder of',
  [Link.guess]: 'may import',
  [Link.loads]: 'may load',
  [Link.starts]: 'may run',
  [Link.resource]: 'has on its class path',
  [Link.generated]: 'is generated from',
  [Link.installed]: 'uses an installed package that needs',
  [Link.workspace]: 'needs the workspace of',
}

/** How a file that the graph reached depends on the change. */
export function reasonFor({ links }: ChangeContext, analysis: ChangeAnalysis, node: number): string {
  const { depths, vias, origins, kinds, weakest } = analysis.reach
  if (depths[node] === 0) return 'changed'
  if (analysis.standIns.has(node)) return analysis.standIns.get(node)!
  const used = usedBy(analysis, node)
  const symbols = used?.symbols ?? []
  if (symbols.length > 0) {
    const more = symbols.length > MOST_SYMBOLS ? ' and more' : ''
    return `uses ${symbols.slice(0, MOST_SYMBOLS).join(', ')}${more} from ${used!.path}`
  }
  const via = vias[node]!
  const step = `${LAST_STEP[kinds[node] as Link]} ${links.paths[via]!}`
  const verb = weakest[via]! > Tier.implied ? 'may depend' : 'depends'
  return via === origins[node] ? step : `${step}, which ${verb} on ${links.paths[origins[node]!]!}`
}
