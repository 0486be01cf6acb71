import { existsSync } from 'node:fs'
import { join, posix, resolve } from 'node:path'
import type { Repository } from '../config/repository.js'
import { RepoContextError } from '../receipt/errors.js'
import { mergeBase, readCommit, requireGit, shallowWarning } from '../repo/commits.js'
import { diffToDisk, pathsBetween } from '../repo/diff.js'
import { byText } from '../repo/folders.js'
import { readStatus } from '../repo/git-status.js'
import { OWN_FOLDER } from '../repo/private-state.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { WorkTree } from '../repo/work-tree.js'
import { changeOf, changesOfCommit, type Change } from './hunks.js'
import { namedPaths } from './named-paths.js'

/** How the user says what changed. With none of these, it is what is not committed. */
export interface ChangeRequest {
  paths?: string[]
  changed?: boolean
  base?: string
  commit?: string
}

export interface ChangeSet {
  /** In order of path. Both ends of a rename are among them; a path above the root starts with `../`. */
  files: Change[]
  renamed: { from: string; to: string }[]
  warnings: string[]
}

export async function readChangeSet(
  repository: Repository,
  snapshot: Snapshot,
  request: ChangeRequest,
): Promise<ChangeSet> {
  const { base, commit, changed } = request
  if (commit !== undefined && (base !== undefined || changed))
    throw new RepoContextError(
      'usage',
      `--commit cannot go with ${changed ? '--changed' : '--base'}.`,
      'Use --commit for one commit, or --base for all since a branch began.',
    )
  const warnings: string[] = []
  const named = await namedPaths(repository, snapshot, request.paths ?? [])
  const { paths, details } = await askGit(snapshot, request, named, warnings)
  // Lines and renames only refine the answer, and a partial clone may lack the text for them.
  const known = await details.catch((error: unknown) => {
    if (!(error instanceof RepoContextError)) throw error
    warnings.push(`The changed lines are not used: ${error.message}`)
    return []
  })
  const byPath = new Map(known.map((change) => [change.path, change]))
  const removed = new Map(known.flatMap(({ diff }) => (diff ? [[diff.oldPath, diff] as const] : [])))
  const moved = known.filter(({ diff }) => diff && paths.has(diff.path))
  const files = [...new Set([...paths, ...moved.map(({ path }) => path)])].sort(byText).map((path): Change => {
    const deleted = !path.startsWith('../') && isGone(snapshot, path)
    return deleted ? { path, deleted, diff: removed.get(path) } : { ...byPath.get(path), path, deleted }
  })
  const renamed = moved.flatMap(({ path, diff }) => (diff!.oldPath === path ? [] : [{ from: diff!.oldPath, to: path }]))
  return { files, renamed, warnings }
}

async function askGit(
  snapshot: Snapshot,
  { paths: written, changed, base, commit }: ChangeRequest,
  named: readonly string[],
  warnings: string[],
): Promise<{ paths: Set<string>; details: Promise<Change[]> }> {
  const { listing } = snapshot
  const linesSince = async (sha: string | null | undefined, paths: readonly string[]): Promise<Change[]> => {
    const inside = paths.filter((path) => !path.startsWith('../'))
    return sha && inside.length > 0
      ? (await diffToDisk(snapshot.workTree!, sha, inside)).map((diff) => changeOf(diff))
      : []
  }
  if (written && !changed && base === undefined && commit === undefined) {
    const edited = named.filter((path) => listing.changed.has(path))
    return { paths: new Set(named), details: linesSince(snapshot.workTree?.head, edited) }
  }
  const workTree = requireGit(snapshot.workTree, 'A change without paths')
  const fromTop = (path: string): string => posix.relative(`/${workTree.prefix}`, `/${path}`)
  if (commit !== undefined) {
    const found = await readCommit(workTree, commit, `--commit ${commit}`)
    warnings.push(...shallowWarning(workTree, found))
    const own = (await pathsBetween(workTree, found.parent, found.sha)).map(fromTop)
    return { paths: new Set([...named, ...own]), details: changesOfCommit(snapshot, workTree, found) }
  }
  const since = base === undefined ? workTree.head : await mergeBase(workTree, base)
  const committed = base === undefined ? [] : await pathsBetween(workTree, since!, 'HEAD')
  const above = await uncommittedAbove(workTree)
  const uncommitted = [...listing.changed].map((path) => path.replace(/\/$/, ''))
  const paths = new Set([...named, ...uncommitted, ...[...committed, ...above].map(fromTop)])
  return { paths, details: linesSince(since, [...paths]) }
}

async function uncommittedAbove(workTree: WorkTree): Promise<string[]> {
  const { folder, prefix } = workTree
  if (prefix === '') return []
  return (
    await readStatus({ ...workTree, folder: resolve(folder, prefix.replace(/[^/]+/g, '..')), prefix: '' }, undefined)
  )
    .map(({ path }) => path)
    .filter((path) => !path.startsWith(prefix) && !`/${path}`.includes(`/${OWN_FOLDER}/`))
}

/** A file that git ignores is not listed either. */
function isGone({ root, listing }: Snapshot, path: string): boolean {
  return !listing.files.has(path) && !listing.has(path) && !existsSync(join(root, path))
}
