import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { indexVersionOf } from './git-index-copy.js'
import { gitFailure, tryGit } from './git.js'
import { readCacheFile, replaceCacheFile } from './private-state.js'
import type { WorkTree } from './work-tree.js'

const CHECKSUM_BYTES = 4

/**
 * Each entry reads `<tag> <mode> <blob> <stage>\t<path>`, and ends with a NUL.
 * They follow from git's index alone, so they are kept for as long as that stays the same.
 */
export async function trackedEntries(workTree: WorkTree, cacheFolder: string | undefined): Promise<string> {
  const version = indexVersionOf(workTree)
  const file = cacheFolder && version && join(cacheFolder, 'tracked')
  const checksumOf = (entries: Buffer): number => crc32(entries, crc32(version ?? ''))
  const stored = file ? readCacheFile(file) : undefined
  if (
    stored &&
    stored.length >= CHECKSUM_BYTES &&
    stored.readUInt32LE() === checksumOf(stored.subarray(CHECKSUM_BYTES))
  )
    return stored.toString('utf8', CHECKSUM_BYTES)

  const result = await tryGit(workTree.folder, ['ls-files', '--stage', '-v', '-z'])
  if (result.code !== 0) throw gitFailure('ls-files', result)
  const entries = result.stdout.toString()
  // In a sparse checkout, git also looks at the disk to tag an entry.
  if (file && !workTree.sparse) {
    const checksum = Buffer.alloc(CHECKSUM_BYTES)
    checksum.writeUInt32LE(checksumOf(result.stdout))
    replaceCacheFile(file, Buffer.concat([checksum, result.stdout]))
  }
  return entries
}
