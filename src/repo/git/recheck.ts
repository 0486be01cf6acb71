import { createHash } from 'node:crypto'
import { createReadStream, lstatSync, type BigIntStats } from 'node:fs'
import { join } from 'node:path'
import { currentSignal } from '../../util/async.js'
import { readFileBlobs } from './blobs.js'
import { git, nulSeparated } from './git.js'
import type { WorkTree } from './work-tree.js'

/** What git's index holds of a file. */
interface Entry {
  blob: string
  /** Its size and times on disk when git last read it, as `stampOf` writes them. */
  stamp: string
}

const ENTRY = /\d{6} (\w{40,64}) \d\t([^\0]+)\0 +ctime: (\S+)\s+mtime: (\S+)[^\0]{0,200}?size: (\d+)/g
const LFS_POINTER = /^version https:\/\/git-lfs\S+\n(?:ext-.*\n)*oid sha256:(\w{64})\nsize (\d+)\n/

/** Past this many, listing the whole index is quicker than naming them, and fits any command line. */
const MOST_NAMED = 50

/**
 * Of files that `status` calls modified, those that only seem so because we keep it from running their clean filter.
 * A file is known to be unchanged if git has read it since it was last written, or if it is what its LFS pointer names.
 */
export async function unchangedUnderFilter(workTree: WorkTree, modified: readonly string[]): Promise<Set<string>> {
  const { folder } = workTree
  const answers = nulSeparated(
    await git(folder, ['check-attr', '-z', '--stdin', 'filter'], { input: modified.join('\0') }),
  )
  const filtered = answers.filter(
    (_, at) => at % 3 === 0 && workTree.withoutFilters.includes(`filter.${answers[at + 2]!}.clean=`),
  )
  const { untouched, touched } = await byStamp(workTree, filtered)
  const blobOf = await readFileBlobs(workTree, [...touched])
  for (const [path, blob] of touched) {
    const [, digest, size] = LFS_POINTER.exec(blobOf(path, blob).toString()) ?? []
    const file = join(folder, path)
    if (size !== undefined && statsOf(file)?.size === BigInt(size) && (await digestOfFile(file)) === digest)
      untouched.add(path)
  }
  return untouched
}

/** Of files that `status` passes over, as with `core.ignoreStat` or `--assume-unchanged`, those that were edited. */
export async function editedUnseen(workTree: WorkTree, paths: readonly string[]): Promise<string[]> {
  const touched = [...(await byStamp(workTree, paths)).touched]
  if (touched.length === 0) return []
  const input = touched
    .map(([path]) => `"${(workTree.prefix + path).replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`)
    .join('')
  const ids = await git(workTree.folder, ['hash-object', '--stdin-paths'], { input, config: workTree.withoutFilters })
  return ids.split('\n').flatMap((id, at) => (id === '' || id === touched[at]![1] ? [] : touched[at]![0]))
}

/** Parts plain files by whether they were written since git read them. `touched` gives the blob that each was. */
async function byStamp(
  { folder }: WorkTree,
  paths: readonly string[],
): Promise<{ untouched: Set<string>; touched: Map<string, string> }> {
  const parts = { untouched: new Set<string>(), touched: new Map<string, string>() }
  if (paths.length === 0) return parts
  const listed = await git(folder, [
    'ls-files',
    '--stage',
    '--debug',
    '-z',
    '--',
    ...(paths.length > MOST_NAMED ? [] : paths),
  ])
  const entries = new Map<string, Entry>()
  for (const [, blob, path, ...stamp] of listed.matchAll(ENTRY))
    entries.set(path!, { blob: blob!, stamp: stamp.join() })
  for (const path of paths) {
    const [entry, stats] = [entries.get(path), statsOf(join(folder, path))]
    if (!entry || !stats?.isFile()) continue
    if (entry.stamp === stampOf(stats)) parts.untouched.add(path)
    else parts.touched.set(path, entry.blob)
  }
  return parts
}

/** Git stores the nanoseconds, though it compares whole seconds. */
function stampOf({ ctimeNs, mtimeNs, size }: BigIntStats): string {
  const time = (nanoseconds: bigint): string => `${nanoseconds / 10n ** 9n}:${nanoseconds % 10n ** 9n}`
  return [time(ctimeNs), time(mtimeNs), BigInt.asUintN(32, size)].join()
}

function statsOf(file: string): BigIntStats | undefined {
  return lstatSync(file, { bigint: true, throwIfNoEntry: false })
}

async function digestOfFile(file: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(file, { signal: currentSignal() })) hash.update(chunk as Buffer)
  return hash.digest('hex')
}
