import { memoised } from '../../util/collections.js'
import { readBlobs } from '../git/blobs.js'
import { shownLinesOf } from '../redaction/file-text.js'
import type { FileChange } from './changed-lines.js'
import type { Snapshot } from './snapshot.js'

/** Gives the lines that a file had before its change, as they may be shown. None where they are hidden, or cannot be had. */
export async function oldLinesOf(
  { workTree, listing }: Snapshot,
  changes: readonly FileChange[],
): Promise<(change: FileChange) => string[]> {
  const blobOf = ({ path, diff }: FileChange): string | undefined =>
    diff?.regular && !diff.binary && !listing.hiddenBecause(path) && !listing.hiddenBecause(diff.oldPath)
      ? diff.oldBlob
      : undefined
  const ids = changes.flatMap((change) => blobOf(change) ?? [])
  // A partial clone may lack them.
  const blobs = workTree && ids.length > 0 ? await readBlobs(workTree, ids).catch(() => undefined) : undefined
  return memoised((change: FileChange) =>
    shownLinesOf(change.diff?.oldPath ?? change.path, blobs?.get(blobOf(change) ?? '')),
  )
}
