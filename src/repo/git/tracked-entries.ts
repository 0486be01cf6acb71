import { join } from 'node:path'
import { checkedContent, withChecksum } from '../cache/checksum.js'
import { readCacheFile, replaceCacheFile } from '../cache/private-state.js'
import { indexVersionOf } from './git-index-copy.js'
import { gitFailure, tryGit } from './git.js'
import type { WorkTree } from './work-tree.js'

/**
 * Each entry reads `<tag> <mode> <blob> <stage>\t<path>`, and ends with a NUL.
 * They follow from git's index alone, so they are kept for as long as that stays the same.
 */
export async function trackedEntries(workTree: WorkTree, cacheFolder: string | undefined): Promise<string> {
  const version = indexVersionOf(workTree)
  const cached = cacheFolder && version ? { file: join(cacheFolder, 'tracked'), version } : undefined
  const stored = cached && checkedContent(readCacheFile(cached.file), cached.version)
  if (stored) return stored.toString()

  const result = await tryGit(workTree.folder, ['ls-files', '--stage', '-v', '-z'])
  if (result.code !== 0) throw gitFailure('ls-files', result)
  // In a sparse checkout, git also looks at the disk to tag an entry.
  if (cached && !workTree.sparse) replaceCacheFile(cached.file, withChecksum(result.stdout, cached.version))
  return result.stdout.toString()
}
