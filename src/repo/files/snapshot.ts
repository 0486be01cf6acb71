import type { Cache } from '../cache/private-state.js'
import type { WorkTree } from '../git/work-tree.js'
import { listWorkTree } from './list-work-tree.js'
import { Listing } from './listing.js'
import { pathMatcher } from './path-matcher.js'
import { Reader } from './reader.js'

/** The tree at the start of one call. */
export interface Snapshot {
  root: string
  workTree: WorkTree | undefined
  cache: Cache
  listing: Listing
  reader: Reader
  takenAt: number
}

export async function takeSnapshot(
  root: string,
  workTree: WorkTree | undefined,
  ignoredPaths: readonly string[],
  cache: Cache,
  notUnicode = new Set<string>(),
): Promise<Snapshot> {
  const takenAt = Date.now()
  const pending = pathMatcher(root, ignoredPaths).then((isIgnored) => new Listing(root, isIgnored))
  if (workTree) await listWorkTree(pending, workTree, cache.writable)
  const listing = await pending
  if (!workTree) (await import('./list-folder.js')).listFolder(listing, root)
  return { root, workTree, cache, listing, reader: new Reader(root, listing, notUnicode), takenAt }
}

export function sourceOf({ workTree, listing }: Snapshot): { revision: string | null; dirty: boolean } {
  return { revision: workTree?.head ?? null, dirty: listing.changed.size > 0 }
}
