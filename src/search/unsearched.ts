import { skippedOf } from '../indexing/skipped.js'
import type { Indexed } from '../indexing/with-index.js'

/** What `context` and `search` say of the files that they could not look in. */
export interface Unsearched {
  /** How many files were not searched for being binary, minified, too large or unreadable; absent when none. */
  skipped?: number
  /** In an empty answer, how many of those are binary; absent when none. */
  skippedBinary?: number
}

export function unsearchedOf(indexed: Indexed, isEmpty: boolean): Unsearched {
  const skippedBinary = isEmpty ? [...indexed.index.leftOut.values()].filter((reason) => reason === 'binary').length : 0
  return { ...skippedOf(indexed), ...(skippedBinary > 0 && { skippedBinary }) }
}
