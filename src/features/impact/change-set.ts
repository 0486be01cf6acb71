import { existsSync } from 'node:fs'
import { join, posix, relative, resolve, sep } from 'node:path'
import type { IndexedTree } from '../../code/indexed-tree.js'
import type { Subject } from '../../code/symbols/reference.js'
import { RepoContextError } from '../../output/errors.js'
import { OWN_FOLDER } from '../../repo/cache/private-state.js'
import { changeOf, changesOfCommit, type FileChange } from '../../repo/files/changed-lines.js'
import { pathMatcher } from '../../repo/files/path-matcher.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { missing } from '../../repo/files/user-path.js'
import { baseShaOf, mergeBase, readCommit, requireGit, shallowWarning } from '../../repo/git/commits.js'
import { diffOfCommit, diffToDisk, pathsBetween } from '../../repo/git/diff.js'
import { readStatus } from '../../repo/git/git-status.js'
import { everDeleted, lastCommitOf } from '../../repo/git/past.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import { pathWithin } from '../../repo/location/root.js'
import type { Repository } from '../../repo/repository.js'
import { groupedBy } from '../../util/collections.js'
import { byText, holds, ROOT } from '../../util/paths.js'
import { shellQuote } from '../../util/shell.js'

/** How the user says what changed. With none of these, it is what is not committed. */
export interface ChangeRequest {
  paths?: string[]
  changed?: boolean
  base?: string
  commit?: string
}

/** A changed file. Where the user named only symbols of it, its ranges are theirs. */
export interface NamedChange extends FileChange {
  subjects?: Subject[]
  /** The user named it, so more of it may have changed than git knows of. */
  isNamed?: true
}

export interface ChangeSet {
  /** In order of path. Both ends of a rename are among them; a path above the root starts with `../`. */
  files: NamedChange[]
  renamed: { from: string; to: string }[]
  /** The change ends at a commit, and not with the files as they are. */
  isPast: boolean
  warnings: string[]
}

export async function readChangeSet(
  repository: Repository,
  indexed: IndexedTree,
  request: ChangeRequest,
): Promise<ChangeSet> {
  const { snapshot } = indexed
  const { base, commit, changed } = request
  if (commit !== undefined && (base !== undefined || changed))
    throw new RepoContextError(
      'usage',
      `--commit cannot go with ${changed ? '--changed' : '--base'}.`,
      'Use --commit for one commit, or --base for all since a branch began.',
    )
  const warnings: string[] = []
  const written = request.paths ?? []
  const symbols = await namedSymbols(repository, indexed, written)
  const named = await namedPaths(
    repository,
    snapshot,
    written.filter((path) => !symbols.has(path)),
  )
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
  const isNamed = new Set(named)
  const files = [...new Set([...paths, ...moved.map(({ path }) => path)])].sort(byText).map((path): NamedChange => {
    const deleted = !path.startsWith('../') && isGone(snapshot, path)
    return {
      ...(deleted ? { diff: removed.get(path) } : byPath.get(path)),
      path,
      deleted,
      ...(isNamed.has(path) && { isNamed: true }),
    }
  })
  const whole = new Set(files.map(({ path }) => path))
  const parts = [...groupedBy([...symbols.values()].flat(), ({ path }) => (whole.has(path) ? undefined : path))].map(
    ([path, subjects]): NamedChange => ({
      path,
      deleted: false,
      subjects,
      ranges: subjects.map(({ line, end }) => ({ start: line, end })),
    }),
  )
  const renamed = moved.flatMap(({ path, diff }) => (diff!.oldPath === path ? [] : [{ from: diff!.oldPath, to: path }]))
  return {
    files: [...files, ...parts].sort((a, b) => byText(a.path, b.path)),
    renamed,
    isPast: commit !== undefined,
    warnings,
  }
}

/** What the commit of a past snapshot changed under the root. */
export async function changeOfRevision({ workTree }: Snapshot): Promise<ChangeSet> {
  const diffs = await diffOfCommit(workTree!, await readCommit(workTree!, workTree!.head!, workTree!.head!), 0)
  const moved = diffs.filter(({ path, oldPath }) => path !== oldPath)
  const files = [
    ...diffs.map((diff) => changeOf(diff)),
    ...moved.map((diff) => ({ path: diff.oldPath, deleted: true, diff })),
  ]
  return {
    files: files.sort((a, b) => byText(a.path, b.path)),
    renamed: moved.map(({ path, oldPath }) => ({ from: oldPath, to: path })),
    isPast: true,
    warnings: [],
  }
}

/** The definitions behind each `path#symbol` and `path:line`, by what was written. */
async function namedSymbols(
  repository: Repository,
  indexed: IndexedTree,
  written: readonly string[],
): Promise<Map<string, Subject[]>> {
  const { files } = indexed.snapshot.listing
  const symbols = new Map<string, Subject[]>()
  for (const ref of written.filter((one) => /[#:]/.test(one) && !files.has(one))) {
    const marks = [...ref.matchAll(/[#:]/g)].map(({ index }) => placeOf(repository, ref.slice(0, index)))
    if (files.has(placeOf(repository, ref)) || !marks.some((path) => files.has(path))) continue
    const { subjectsNamed } = await import('../references/subjects.js')
    symbols.set(ref, await subjectsNamed(repository, await indexed.symbols(), ref))
  }
  return symbols
}

async function askGit(
  snapshot: Snapshot,
  { paths: written, changed, base, commit }: ChangeRequest,
  named: readonly string[],
  warnings: string[],
): Promise<{ paths: Set<string>; details: Promise<FileChange[]> }> {
  const { listing } = snapshot
  const linesSince = async (sha: string | null | undefined, paths: readonly string[]): Promise<FileChange[]> => {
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

/** Past this many paths that may be gone, one pass over the history is quicker than a search for each. */
const FEW_SEARCHES = 20

/** The files that the user named as changed. A folder or a glob stands for its files, and a file may be gone by now. */
async function namedPaths(repository: Repository, snapshot: Snapshot, written: readonly string[]): Promise<string[]> {
  const { workTree, listing } = snapshot
  const isMany = written.filter((path) => !listing.files.has(path)).length > FEW_SEARCHES
  const deleted = isMany && workTree?.head ? await everDeleted(workTree) : new Set()
  const found: string[][] = []
  for (const path of written)
    found.push(deleted.has(path) && !listing.has(path) ? [path] : await filesNamed(repository, snapshot, path))
  return found.flat()
}

async function filesNamed(repository: Repository, snapshot: Snapshot, written: string): Promise<string[]> {
  const { root, listing, workTree } = snapshot
  const path = placeOf(repository, written)
  if (listing.files.has(path) || listing.leftOut.has(path)) return [path]
  const known = [...new Set([...listing.files.keys(), ...listing.changed])]
  const held = known.filter((file) => holds(path || ROOT, file))
  if (held.length > 0) return held
  if (existsSync(join(root, path)) || listing.has(path)) return [path]
  const matched = /[*?]/.test(path) ? known.filter(await pathMatcher(root, [path])) : []
  if (matched.length > 0) return matched
  if (workTree?.head && (await lastCommitOf(workTree, path))) return [path]
  // Git prints paths from the top of the work tree, which may lie above the root.
  if (workTree?.prefix && !written.startsWith('.')) {
    const fromTop = resolve(topOf(repository), written)
    const isKnown = existsSync(fromTop) || (workTree.head && (await lastCommitOf(workTree, fromTop)))
    if (isKnown && fromTop !== join(root, path)) return filesNamed(repository, snapshot, fromTop)
  }
  if (workTree && (await baseShaOf(workTree, written))) {
    const hint = `For all that changed since, pass --base ${shellQuote(written)}. For one commit, use --commit.`
    throw new RepoContextError('not_found', `${written} is a revision, and not a path.`, hint)
  }
  const { message } = missing(path, known)
  throw new RepoContextError(
    'not_found',
    message,
    `Name a file that is here or was once committed${workTree?.shallow ? '; this clone is shallow, so fetch more history' : ''}. Paths are relative to the root.`,
  )
}

/** A file above the root is never read, but may still be named: it is part of the same work tree. */
function placeOf(repository: Repository, written: string): string {
  const { root, workingFolder } = repository
  const target = resolve(workingFolder, written)
  const isAbove = pathWithin(root, target) === undefined && pathWithin(topOf(repository), target) !== undefined
  return isAbove ? relative(root, target).replaceAll(sep, '/') : repository.pathOf(written)
}

function topOf({ root, workTree }: Repository): string {
  return resolve(root, (workTree?.prefix ?? '').replace(/[^/]+/g, '..'))
}
