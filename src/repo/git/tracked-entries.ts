import { join } from 'node:path'
import { checkedContent, FORMAT, withChecksum } from '../cache/checksum.js'
import { readCacheFile, replaceCacheFile } from '../cache/private-state.js'
import { isSecretFile } from '../redaction/secret-files.js'
import { indexVersionOf } from './git-index-copy.js'
import { gitFailure, tryGit } from './git.js'
import type { WorkTree } from './work-tree.js'

/** The start of the entry of a file that git vouches for, and what stands there instead if its name makes it a secret. */
export const PLAIN_FILE = 'H 100'
export const SECRET_FILE = '! 100'
const PLAIN_FILES = /(?<![^\0])H 100(?=[^\t]{1,99}\t([^\0]*))/g

/**
 * Each entry reads `<tag> <mode> <blob> <stage>\t<path>`, and ends with a NUL.
 * They follow from git's index alone, so they are kept for as long as that stays the same.
 * `base` is the path of a submodule, with its slash.
 */
export async function trackedEntries(
  workTree: WorkTree,
  cacheFolder: string | undefined,
  base: string,
): Promise<string> {
  const version = indexVersionOf(workTree)
  const cached =
    cacheFolder && version ? { file: join(cacheFolder, 'tracked'), version: `${FORMAT} ${version}` } : undefined
  const stored = cached && checkedContent(readCacheFile(cached.file), cached.version)
  if (stored) return stored.toString()

  const result = await tryGit(workTree.folder, ['ls-files', '--stage', '-v', '-z'])
  if (result.code !== 0) throw gitFailure('ls-files', result)
  const entries = result.stdout
    .toString()
    .replace(PLAIN_FILES, (start, path: string) => (isSecretFile(base + path) ? SECRET_FILE : start))
  // In a sparse checkout, git also looks at the disk to tag an entry.
  if (cached && !workTree.sparse) replaceCacheFile(cached.file, withChecksum(Buffer.from(entries), cached.version))
  return entries
}
