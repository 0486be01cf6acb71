import type { Cache } from '../cache/private-state.js'
import { readFileBlobs } from '../git/blobs.js'
import { git, nulSeparated } from '../git/git.js'
import type { WorkTree } from '../git/work-tree.js'
import { KEY_LENGTH, SUBMODULE_MODE, SYMLINK_MODE } from './list-work-tree.js'
import { Listing } from './listing.js'
import type { PathMatcher } from './path-matcher.js'
import { Reader } from './reader.js'
import type { Snapshot } from './snapshot.js'

/**
 * Snapshots of past revisions. A file that has not changed since is read from the disk, any other from git's objects.
 * Nothing is checked out, so an interrupt leaves nothing behind.
 */
export class PastSnapshots {
  /** Those of the last snapshot, by id: the next one needs mostly the same. */
  private blobs = new Map<string, Buffer>()

  constructor(
    private readonly isIgnored: PathMatcher,
    private readonly cache: Cache,
  ) {}

  /** Takes the snapshot of the revision `workTree.head`. */
  async take(present: Snapshot, workTree: WorkTree): Promise<Snapshot> {
    const { root, takenAt } = present
    const listing = new Listing(root, this.isIgnored)
    const differing = new Map<string, string>()
    for (const entry of nulSeparated(await git(workTree.folder, ['ls-tree', '-r', '-z', workTree.head!]))) {
      const tab = entry.indexOf('\t')
      const [mode, , id = ''] = entry.slice(0, tab).split(' ')
      const [path, key] = [entry.slice(tab + 1), id.slice(0, KEY_LENGTH)]
      if (mode === SYMLINK_MODE) listing.leaveOut(path, 'symlink')
      else if (mode === SUBMODULE_MODE || present.listing.leftOut.get(path) === 'not_checked_out')
        listing.leaveOut(path, 'not_checked_out')
      else listing.add(path, key)
      if (listing.files.has(path) && present.listing.files.get(path) !== key) differing.set(path, id)
    }
    const reader = new Reader(root, listing, new Set(), await this.contentsOf(differing, listing, workTree))
    return { root, workTree, cache: this.cache, listing, reader, takenAt }
  }

  /** The contents of the files, by path. A file that cannot be had is taken out of the listing. */
  private async contentsOf(
    ids: Map<string, string>,
    listing: Listing,
    workTree: WorkTree,
  ): Promise<Map<string, Buffer>> {
    const unknown = [...ids].filter(([, id]) => !this.blobs.has(id))
    const blobOf = await readFileBlobs(workTree, unknown)
    const [earlier, contents] = [this.blobs, new Map<string, Buffer>()]
    this.blobs = new Map()
    for (const [path, id] of ids) {
      const found = earlier.get(id) ?? blobOf(path, id)
      if (typeof found === 'string') {
        listing.files.delete(path)
        listing.leaveOut(path, found)
      } else {
        // A copy, or one blob would keep all that was read with it.
        const blob = earlier.has(id) ? found : Buffer.from(found)
        contents.set(path, blob)
        this.blobs.set(id, blob)
      }
    }
    return contents
  }
}
