import { copyFileSync, existsSync, readdirSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { gitFailure, nulSeparated, tryGit } from './git.js'
import { discard, replaceCacheFile } from './private-state.js'
import type { ProcessResult } from './process.js'
import type { WorkTree } from './work-tree.js'

export interface StatusEntry {
  /** Git's two letters, for the index and the work tree. */
  state: string
  path: string
}

const STATUS = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=dirty', '--', '.']
const COPY_PREFIX = 'git-index-'

/** The uncommitted changes under the work tree's folder, by paths relative to it. */
export async function readStatus(workTree: WorkTree, cacheFolder: string | undefined): Promise<StatusEntry[]> {
  const result =
    (cacheFolder === undefined ? undefined : await statusOnCopy(workTree, cacheFolder)) ??
    (await tryGit(workTree.folder, STATUS, { config: workTree.withoutFilters }))
  if (result.code !== 0) throw gitFailure('status', result)
  return nulSeparated(result.stdout.toString()).map((entry) => ({
    state: entry.slice(0, 2),
    path: entry.slice(3 + workTree.prefix.length),
  }))
}

/**
 * After a checkout git rehashes most files on every `status` until it may write its index.
 * We never write the user's index, so git gets a copy to refresh.
 */
async function statusOnCopy(workTree: WorkTree, cacheFolder: string): Promise<ProcessResult | undefined> {
  const copy = copyOfGitIndex(workTree, cacheFolder)
  if (!copy) return undefined
  const result = await tryGit(workTree.folder, STATUS, {
    config: [...workTree.withoutFilters, 'core.splitIndex=false'],
    env: { GIT_INDEX_FILE: copy, GIT_OPTIONAL_LOCKS: '1' },
  })
  // Git takes a missing index for an empty one, and another process may have just cleared ours away.
  if (result.code === 0 && existsSync(copy)) return result
  discard(copy)
  return undefined
}

function copyOfGitIndex(workTree: WorkTree, cacheFolder: string): string | undefined {
  const original = join(workTree.gitDir, 'index')
  const stats = statSync(original, { throwIfNoEntry: false })
  if (!stats) return undefined
  const name = `${COPY_PREFIX}${stats.size}-${stats.ino}-${stats.ctimeMs}`
  const copy = join(cacheFolder, name)
  if (existsSync(copy)) return copy
  const copied = replaceCacheFile(copy, (temporary) => {
    for (const old of readdirSync(cacheFolder)) {
      if (old.startsWith(COPY_PREFIX) && !old.startsWith(name)) discard(join(cacheFolder, old))
    }
    copyFileSync(original, temporary)
    // Git trusts an entry only when the file is older than the index, so the copy must not look newer.
    utimesSync(temporary, stats.atime, Math.floor(stats.mtimeMs) / 1000)
  })
  return copied ? copy : undefined
}
