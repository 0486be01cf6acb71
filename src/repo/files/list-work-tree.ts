import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { memoised } from '../../util/collections.js'
import { readStatus } from '../git/git-status.js'
import { PLAIN_FILE, SECRET_FILE, trackedEntries } from '../git/tracked-entries.js'
import { openWorkTree, type WorkTree } from '../git/work-tree.js'
import { realTarget } from '../location/root.js'
import type { Listing } from './listing.js'

const ASSUMED_UNCHANGED = 'h'
export const SUBMODULE_MODE = '160000'
export const SYMLINK_MODE = '120000'

/** How much of a blob's id is the key of a clean file. */
export const KEY_LENGTH = 16

/**
 * Lists what git does: tracked files, untracked ones that are not ignored, and checked-out submodules.
 * Git is the slowest part of a warm call, so it is started before the listing is even there.
 */
export async function listWorkTree(
  pending: Listing | Promise<Listing>,
  workTree: WorkTree,
  cacheFolder?: string,
  base = '',
): Promise<void> {
  const [status, { submodules, unseen }, listing] = await Promise.all([
    readStatus(workTree, cacheFolder),
    Promise.all([pending, trackedEntries(workTree, cacheFolder, base)]).then(([listing, tracked]) =>
      addTracked(listing, tracked, workTree, base),
    ),
    pending,
  ])
  for (const { state, path } of status) {
    listing.markChanged(base + path)
    if (path.endsWith('/')) listing.leaveOut(base + path.slice(0, -1), 'nested_repository')
    // What a staged removal leaves on disk is either ignored, or listed again as untracked.
    else if (state !== 'D ') listing.addFromDisk(base + path)
  }
  if (unseen.length > 0)
    for (const path of await (await import('../git/recheck.js')).editedUnseen(workTree, unseen))
      listing.markChanged(base + path)
  for (const path of submodules) {
    const folder = join(workTree.folder, path)
    const checkedOut = existsSync(join(folder, '.git')) && realTarget(folder) === folder
    const submodule = checkedOut ? await openWorkTree(folder).catch(() => undefined) : undefined
    if (submodule?.prefix === '') await listWorkTree(listing, submodule, undefined, `${base}${path}/`)
    else listing.leaveOut(base + path, checkedOut ? 'unreadable' : 'not_checked_out')
  }
}

/** Returns the submodules that it met, and the files on disk that `status` does not look at. */
function addTracked(
  listing: Listing,
  tracked: string,
  workTree: WorkTree,
  base: string,
): { submodules: Set<string>; unseen: string[] } {
  const submodules = new Set<string>()
  const unseen: string[] = []
  const folderExists = memoised((folder) => existsSync(join(workTree.folder, folder)))
  for (let start = 0, end = tracked.indexOf('\0'); end >= 0; start = end + 1, end = tracked.indexOf('\0', start)) {
    const path = tracked.slice(tracked.indexOf('\t', start) + 1, end)
    if (tracked.startsWith(PLAIN_FILE, start))
      listing.addUnlessIgnored(base + path, tracked.slice(start + 9, start + 9 + KEY_LENGTH))
    else if (tracked.startsWith(SECRET_FILE, start)) listing.leaveOut(base + path, 'secret')
    else if (tracked.startsWith(SUBMODULE_MODE, start + 2)) submodules.add(path)
    else if (tracked.startsWith(SYMLINK_MODE, start + 2)) listing.leaveOut(base + path, 'symlink')
    // `status` is silent about sparse and assume-unchanged entries, so only the disk can tell.
    else if (folderExists(dirname(path)) && listing.addFromDisk(base + path)) unseen.push(path)
    else if (tracked.startsWith(ASSUMED_UNCHANGED, start)) listing.markChanged(base + path)
    else listing.leaveOut(base + path, 'not_checked_out')
  }
  return { submodules, unseen }
}
