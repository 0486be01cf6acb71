import { roleOfFolder } from '../indexing/roles.js'
import { isCode } from '../languages/index.js'
import { parentOf } from '../repo/folders.js'
import type { Listing } from '../repo/listing.js'
import { memoised } from '../repo/memoised.js'
import type { Atlas } from './atlas.js'

/** Tests, docs and examples count as much as a part of the product that is about 50 times smaller. */
const PRODUCT_LEAD = 4

/** The ids of the domains, those that a newcomer needs most first: the product's own, the large ones, and those that many use. */
export function byImportance(atlas: Atlas, listing: Listing): string[] {
  const ownerOf = memoised((folder) => atlas.territory.domainOf(folder)?.id)
  const scores = new Map<string | undefined, number>()
  const add = (id: string | undefined, amount: number): unknown => scores.set(id, (scores.get(id) ?? 0) + amount)
  for (const path of listing.files.keys()) if (isCode(path)) add(ownerOf(parentOf(path)), 1)
  for (const [id, files] of scores) scores.set(id, Math.log1p(files))
  for (const { id, boundaries } of atlas.domains)
    add(id, boundaries.some((path) => roleOfFolder(path) === 'source') ? PRODUCT_LEAD : 0)
  for (const id of [...atlas.domainEdges().values()].flat()) add(id, 0.2)
  return atlas.domains.map(({ id }) => id).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0))
}
