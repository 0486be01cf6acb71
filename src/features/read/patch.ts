import type { Listing } from '../../repo/files/listing.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { readBlobs } from '../../repo/git/blobs.js'
import type { FileDiff, Hunk } from '../../repo/git/diff.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import { textOf } from '../../repo/redaction/file-text.js'
import { masked } from '../../repo/redaction/mask.js'
import { linesOf } from '../../util/lines.js'
import { clipLine, LONGEST_SHOWN_LINE } from '../../util/text.js'

/** Why a file's diff is not shown, if it is not. */
export function withheld(listing: Listing, { path, oldPath, regular, binary }: FileDiff): string | undefined {
  const hidden = listing.hiddenBecause(path) ?? listing.hiddenBecause(oldPath)
  if (hidden) return hidden === 'secret' ? 'secret file' : 'ignored'
  if (binary) return 'binary'
  return regular ? undefined : 'link or submodule'
}

/**
 * A unified diff that is safe to show. A hunk alone may not reveal that it lies in a key or a notebook's output,
 * so its lines are taken from both versions of the file, each masked as a whole.
 */
export async function maskedPatch(
  workTree: WorkTree,
  { listing, reader }: Snapshot,
  diffs: readonly FileDiff[],
): Promise<string[]> {
  const shown = diffs.filter((diff) => !withheld(listing, diff))
  const blobs = await readBlobs(
    workTree,
    shown.flatMap(({ oldBlob, newBlob }) => [oldBlob ?? [], newBlob ?? []].flat()),
  )
  const side = (path: string, blob: string | undefined): string[] | 'binary' | 'secret' => {
    const file = textOf(path, blobs.get(blob ?? '') ?? Buffer.alloc(0))
    if ('leftOut' in file) return file.leftOut
    if (file.encoding === 'unknown') reader.notUnicode.add(path)
    return linesOf(masked(path, file.text))
  }
  return diffs.flatMap((diff) => {
    const header = [
      `--- ${diff.change === 'added' ? '/dev/null' : `a/${diff.oldPath}`}`,
      `+++ ${diff.change === 'deleted' ? '/dev/null' : `b/${diff.path}`}`,
      ...(diff.newMode ? [`(new mode ${diff.newMode})`] : []),
    ]
    const reason = withheld(listing, diff)
    if (reason) return [...header, `(${reason}: not shown)`]
    const [before, after] = [side(diff.oldPath, diff.oldBlob), side(diff.path, diff.newBlob)]
    if (before === 'secret' || after === 'secret') return [...header, '(secret file: not shown)']
    if (before === 'binary' || after === 'binary') return [...header, '(binary: not shown)']
    return [...header, ...diff.hunks.flatMap((hunk) => hunkLines(hunk, before, after))]
  })
}

function hunkLines(
  { oldStart, oldCount, newStart, newCount, signs }: Hunk,
  before: string[],
  after: string[],
): string[] {
  const lines = [`@@ -${oldStart},${oldCount} +${newStart},${newCount} @@`]
  let [oldLine, newLine] = [oldStart, newStart]
  for (const sign of signs) {
    lines.push(sign + clipLine((sign === '-' ? before[oldLine - 1] : after[newLine - 1]) ?? '', LONGEST_SHOWN_LINE))
    if (sign !== '+') oldLine++
    if (sign !== '-') newLine++
  }
  return lines
}
