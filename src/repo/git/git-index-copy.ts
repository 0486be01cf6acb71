import { copyFileSync, readdirSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from '../cache/checksum.js'
import { discard, readCacheFile, replaceCacheFile } from '../cache/private-state.js'
import type { WorkTree } from './work-tree.js'

const PREFIX = 'git-index-'

/**
 * After a checkout git rehashes most files on every `status` until it may write its index.
 * We never write the user's index, so git gets a copy to refresh.
 */
export class GitIndexCopy {
  private constructor(
    readonly file: string,
    private readonly inode: number | undefined,
  ) {}

  /** Undefined when there is no index, or no room for a copy. */
  static of(workTree: WorkTree, cacheFolder: string): GitIndexCopy | undefined {
    const version = indexVersionOf(workTree)
    if (!version) return undefined
    const name = PREFIX + version
    const file = join(cacheFolder, name)
    if (isIntact(file)) return new GitIndexCopy(file, inodeOf(file))
    const copied = replaceCacheFile(file, (temporary) => {
      for (const old of readdirSync(cacheFolder)) {
        if (old.startsWith(PREFIX) && !old.startsWith(name)) discard(join(cacheFolder, old))
      }
      const original = join(workTree.gitDir, 'index')
      const stats = statSync(original)
      copyFileSync(original, temporary)
      // Git trusts an entry only when the file is older than the index, so the copy must not look newer.
      utimesSync(temporary, stats.atime, Math.floor(stats.mtimeMs) / 1000)
    })
    return copied ? new GitIndexCopy(file, undefined) : undefined
  }

  /** Vouches for the copy as git left it. False when another process has cleared it away meanwhile. */
  keep(): boolean {
    const inode = inodeOf(this.file)
    if (inode !== this.inode) replaceCacheFile(`${this.file}.sum`, Buffer.from(checksumOf(this.file) ?? ''))
    return inode !== undefined
  }
}

/** Changes whenever git's index does. Undefined when there is none. */
export function indexVersionOf({ gitDir }: WorkTree): string | undefined {
  const stats = statSync(join(gitDir, 'index'), { throwIfNoEntry: false })
  return stats && `${stats.size}-${stats.ino}-${stats.ctimeMs}`
}

/** Git does not check an index that it reads: a damaged copy would give false changes. */
function isIntact(file: string): boolean {
  const recorded = readCacheFile(`${file}.sum`)?.toString()
  return recorded !== undefined && recorded === checksumOf(file)
}

function checksumOf(file: string): string | undefined {
  const content = readCacheFile(file)
  return content && String(crc32(content))
}

/** Git rewrites an index by renaming a new file over it. */
function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino
}
