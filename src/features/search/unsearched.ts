import type { IndexedTree } from '../../code/indexed-tree.js'
import type { LeftOutReason } from '../../repo/files/listing.js'

/** What `context` and `search` say of the files that they could not look in. */
export interface Unsearched {
  /** How many files were not searched for being binary, minified, too large or unreadable; absent when none. */
  skipped?: number
  /** In an empty answer, how many of the unsearched files are binary; absent when none. */
  skippedBinary?: number
}

/** Files that would have been searched if they could be. The others are left out on purpose. */
const SKIPPED: readonly LeftOutReason[] = ['binary', 'minified', 'too_large', 'unreadable']

export function unsearchedOf({ snapshot, index }: IndexedTree, isEmpty: boolean): Unsearched {
  const reasons = [...snapshot.listing.leftOut.values(), ...index.leftOut.values()]
  const skipped = reasons.filter((reason) => SKIPPED.includes(reason)).length
  const skippedBinary = isEmpty ? reasons.filter((reason) => reason === 'binary').length : 0
  return { ...(skipped > 0 && { skipped }), ...(skippedBinary > 0 && { skippedBinary }) }
}
