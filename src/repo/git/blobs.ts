import { isTooLarge } from '../redaction/file-text.js'
import { git, gitFailure, tryGit } from './git.js'
import type { WorkTree } from './work-tree.js'

/** The contents of blobs, by full id. One that git does not have is absent. */
export async function readBlobs({ folder }: WorkTree, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>()
  if (ids.length === 0) return blobs
  const result = await tryGit(folder, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` })
  if (result.code !== 0) throw gitFailure('cat-file', result)
  const { stdout } = result
  for (let at = 0; at < stdout.length;) {
    const start = stdout.indexOf(10, at) + 1
    const [id = '', , size] = stdout.toString('latin1', at, start - 1).split(' ')
    if (size !== undefined) blobs.set(id, stdout.subarray(start, start + Number(size)))
    at = size === undefined ? start : start + Number(size) + 1
  }
  return blobs
}

/** Reads the blobs of these files, within the limit on a file's size. Gives the bytes of each, or why there are none. */
export async function readFileBlobs(
  workTree: WorkTree,
  files: readonly (readonly [path: string, id: string])[],
): Promise<(path: string, id: string) => Buffer | 'too_large' | 'unreadable'> {
  const sizes = await blobSizes(
    workTree,
    files.map(([, id]) => id),
  )
  const fits = (path: string, id: string): boolean => !isTooLarge(path, sizes.get(id) ?? Infinity)
  const blobs = await readBlobs(workTree, [...new Set(files.filter((file) => fits(...file)).map(([, id]) => id))])
  return (path, id) => (fits(path, id) ? blobs.get(id)! : sizes.has(id) ? 'too_large' : 'unreadable')
}

/** The sizes of blobs in bytes, by full id. One that git does not have is absent. */
async function blobSizes({ folder }: WorkTree, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map()
  const output = await git(folder, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` })
  return new Map(Array.from(output.matchAll(/^(\w+) blob (\d+)$/gm), ([, id, size]) => [id!, Number(size)]))
}
