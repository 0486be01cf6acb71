import { roleOfFolder } from '../../../code/files/roles.js'
import { isCode } from '../../../languages/lookup.js'
import type { Listing } from '../../../repo/files/listing.js'
import { memoised } from '../../../util/collections.js'
import { parentOf } from '../../../util/paths.js'
import type { ResolvedMap } from './resolved-map.js'

/** Tests, docs and examples count as much as a part of the product that is about 50 times smaller. */
const PRODUCT_LEAD = 4

/** For each domain that has code, how many files of it. */
export function codeCountsOf(resolvedMap: ResolvedMap, listing: Listing): Map<string, number> {
  const ownerOf = memoised((folder) => resolvedMap.domainIndex.domainOf(folder)?.id)
  const counts = new Map<string, number>()
  for (const path of listing.files.keys()) {
    const id = isCode(path) ? ownerOf(parentOf(path)) : undefined
    if (id !== undefined) counts.set(id, (counts.get(id) ?? 0) + 1)
  }
  return counts
}

/** The ids of the domains, those that a newcomer needs most first: the product's own, the large ones, and those that many use. */
export function byImportance(resolvedMap: ResolvedMap, codeCounts: ReadonlyMap<string, number>): string[] {
  const scores = new Map([...codeCounts].map(([id, files]) => [id, Math.log1p(files)]))
  const add = (id: string, amount: number): unknown => scores.set(id, (scores.get(id) ?? 0) + amount)
  for (const { id, boundaries } of resolvedMap.domains)
    add(id, boundaries.some((path) => roleOfFolder(path) === 'source') ? PRODUCT_LEAD : 0)
  for (const id of [...resolvedMap.domainEdges().values()].flat()) add(id, 0.2)
  return resolvedMap.domains.map(({ id }) => id).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0))
}
