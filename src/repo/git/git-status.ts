import type { ProcessResult } from '../../util/process/process.js'
import { discard } from '../cache/private-state.js'
import { GitIndexCopy } from './git-index-copy.js'
import { gitFailure, nulSeparated, tryGit } from './git.js'
import type { WorkTree } from './work-tree.js'

export interface StatusEntry {
  /** Git's two letters, for the index and the work tree. */
  state: string
  path: string
}

const STATUS = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=dirty']

/** Lets git note in our copy which folders hold no new files, and skip them while they stay unchanged. */
const REMEMBER_FOLDERS = ['core.untrackedCache=true', 'status.showUntrackedFiles=all']

/** The uncommitted changes under the work tree's folder, by paths relative to it. */
export async function readStatus(workTree: WorkTree, cacheFolder: string | undefined): Promise<StatusEntry[]> {
  const result =
    (cacheFolder === undefined ? undefined : await statusOnCopy(workTree, cacheFolder)) ??
    (await tryGit(workTree.folder, argumentsFor(workTree), { config: workTree.withoutFilters }))
  if (result.code !== 0) throw gitFailure('status', result)
  const entries = nulSeparated(result.stdout.toString()).map((entry) => ({
    state: entry.slice(0, 2),
    path: entry.slice(3 + workTree.prefix.length),
  }))
  const modified = entries.flatMap(({ state, path }) => (state === ' M' ? [path] : []))
  if (modified.length === 0 || workTree.withoutFilters.length === 0) return entries
  const unchanged = await (await import('./recheck.js')).unchangedUnderFilter(workTree, modified)
  return entries.filter(({ path }) => !unchanged.has(path))
}

/** Any pathspec keeps git from using what it remembers of folders. */
function argumentsFor({ prefix }: WorkTree): string[] {
  return prefix === '' ? STATUS : [...STATUS, '--', '.']
}

async function statusOnCopy(workTree: WorkTree, cacheFolder: string): Promise<ProcessResult | undefined> {
  const copy = GitIndexCopy.of(workTree, cacheFolder)
  if (!copy) return undefined
  const result = await tryGit(workTree.folder, argumentsFor(workTree), {
    config: [...workTree.withoutFilters, 'core.splitIndex=false', ...(workTree.folderTimes ? REMEMBER_FOLDERS : [])],
    env: { GIT_INDEX_FILE: copy.file, GIT_OPTIONAL_LOCKS: '1' },
  })
  // Git takes a missing index for an empty one.
  if (result.code === 0 && copy.keep()) return result
  discard(copy.file)
  return undefined
}
