import type { LeftOutReason } from '../repo/listing.js'
import type { Indexed } from './with-index.js'

/** Files that would have been searched if they could be. The others are left out on purpose. */
const SKIPPED: readonly LeftOutReason[] = ['binary', 'minified', 'too_large', 'unreadable']

/** The `skipped` field of a receipt's data, which is absent when no file was. */
export function skippedOf({ snapshot, index }: Indexed): { skipped?: number } {
  const reasons = [...snapshot.listing.leftOut.values(), ...index.leftOut.values()]
  const skipped = reasons.filter((reason) => SKIPPED.includes(reason)).length
  return skipped > 0 ? { skipped } : {}
}
