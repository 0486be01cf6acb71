import type { Versions } from '../../languages/shared/dependencies.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { readFileBlobs } from '../../repo/git/blobs.js'
import { textOf } from '../../repo/redaction/file-text.js'
import type { ChangeSet } from './change-set.js'

/** The two versions of those changed files that were edited in place. Their text is not masked. */
export async function versionsOf(
  snapshot: Snapshot,
  { files, isPast }: Pick<ChangeSet, 'files' | 'isPast'>,
): Promise<Map<string, Versions>> {
  const { workTree, listing, reader } = snapshot
  const edited = files.flatMap(({ path, diff, isNamed }) =>
    diff?.change === 'modified' &&
    diff.regular &&
    !diff.newMode &&
    diff.path === path &&
    !isNamed &&
    listing.files.has(path)
      ? diff
      : [],
  )
  if (!workTree || edited.length === 0) return new Map()
  const wanted = edited.flatMap(({ path, oldBlob, newBlob }) =>
    [oldBlob, isPast ? newBlob : undefined].flatMap((id) => (id ? [[path, id] as const] : [])),
  )
  // A partial clone may lack them.
  const blobOf = await readFileBlobs(workTree, wanted).catch(() => undefined)
  const textAt = (path: string, id: string | undefined): string | undefined => {
    const bytes = id && blobOf?.(path, id)
    const content = typeof bytes === 'object' ? textOf(path, bytes) : undefined
    return content && 'text' in content && content.encoding === 'utf-8' ? content.text : undefined
  }
  const textNow = (path: string): string | undefined => {
    const content = reader.unmasked(path)
    return 'text' in content && content.encoding === 'utf-8' ? content.text : undefined
  }
  return new Map(
    edited.flatMap(({ path, oldBlob, newBlob }) => {
      const [before, now] = [textAt(path, oldBlob), isPast ? textAt(path, newBlob) : textNow(path)]
      return before === undefined || now === undefined ? [] : [[path, { path, before, now }]]
    }),
  )
}
