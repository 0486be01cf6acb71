import type { LineRange } from '../indexing/chunks.js'
import { mergeBase, readCommit, requireGit, shallowWarning, type Commit } from '../repo/commits.js'
import { diffOfCommit, diffToDisk, type FileDiff, type Hunk } from '../repo/diff.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { WorkTree } from '../repo/work-tree.js'
import type { Question } from './data.js'
import type { Lead, Scene } from './scene.js'

/** A changed file, with the changed lines as they are numbered on disk now. Without ranges, all of it is new. */
export interface Change {
  path: string
  deleted: boolean
  ranges?: LineRange[]
}

const LINES_AROUND_A_HUNK = 3

/** In characters: what a command line can hold on every system. */
const LONGEST_PATH_LIST = 20_000

/** The change under review: a commit, all since a base, the working tree, or else the last commit. */
export async function changesToReview(
  snapshot: Snapshot,
  { base, commit }: Question,
  warnings: string[],
): Promise<Change[]> {
  const workTree = requireGit(snapshot.workTree, '--stage review')
  const { changed, files } = snapshot.listing
  if (commit !== undefined || (base === undefined && changed.size === 0 && workTree.head)) {
    const found = await readCommit(workTree, commit ?? 'HEAD', `--commit ${commit ?? 'HEAD'}`)
    warnings.push(...shallowWarning(workTree, found))
    return changesOfCommit(snapshot, workTree, found)
  }
  const since = base === undefined ? workTree.head : await mergeBase(workTree, base)
  const tracked = (since ? await diffToDisk(workTree, since) : []).map((diff) => changeOf(diff))
  const known = new Set(tracked.map(({ path }) => path))
  const untracked = [...changed].filter((path) => files.has(path) && !known.has(path))
  return [...tracked, ...untracked.map((path) => ({ path, deleted: false }))]
}

/** Windows show the disk, so the commit's lines are followed through whatever changed since. */
export async function changesOfCommit(snapshot: Snapshot, workTree: WorkTree, commit: Commit): Promise<Change[]> {
  const own = await diffOfCommit(workTree, commit, 0)
  if (own.length === 0) return []
  // Comparing the whole tree is slow, and needs old files that a partial clone lacks. Only a rename calls for it.
  const { files, leftOut } = snapshot.listing
  const paths = own.map(({ path }) => path)
  const mayHaveMoved = own.some(({ path, change }) => change !== 'deleted' && !files.has(path) && !leftOut.has(path))
  const needsAll = mayHaveMoved || paths.join(' ').length > LONGEST_PATH_LIST
  const since = await diffToDisk(workTree, commit.sha, needsAll ? [] : paths)
  const later = new Map(since.map((diff) => [diff.oldPath, diff]))
  return own.map((diff) => changeOf(diff, later.get(diff.path)))
}

/** Source first, then tests, then the rest; larger changes first within each. */
export function leadsOfChanges(scene: Scene, snapshot: Snapshot, changes: readonly Change[]): Lead[] {
  const tierOf = ({ path, deleted }: Change): number =>
    deleted ? 3 : (({ source: 0, test: 1, generated: 4 } as Record<string, number>)[scene.roleOf(path)!] ?? 2)
  const sizeOf = ({ ranges }: Change): number => ranges?.reduce((sum, { start, end }) => sum + end - start + 1, 0) ?? 30
  return changes
    .filter(({ path, deleted }) => (deleted ? !snapshot.listing.hiddenBecause(path) : scene.roleOf(path) !== undefined))
    .sort(
      (a, b) =>
        tierOf(a) - tierOf(b) ||
        scene.matchOf(b.path) - scene.matchOf(a.path) ||
        sizeOf(b) - sizeOf(a) ||
        (a.path < b.path ? -1 : 1),
    )
    .map((change) => ({
      path: change.path,
      reasons: scene.roleOf(change.path) === 'test' ? ['changed_file', 'test_file'] : ['changed_file'],
      weight: 1 / (1 + tierOf(change)),
      standing: 'listed',
      ranges: change.ranges?.map(({ start, end }) => ({
        line: start,
        start: Math.max(start - LINES_AROUND_A_HUNK, 1),
        end: end + LINES_AROUND_A_HUNK,
      })),
      ...(change.deleted && { deleted: true }),
    }))
}

function changeOf(diff: FileDiff, later?: FileDiff): Change {
  const follow = (line: number): number => Math.max(moved(line, later?.hunks ?? []), 1)
  const ranges = diff.hunks.map(({ newStart, newCount }) => ({
    start: follow(newStart),
    end: follow(newStart + Math.max(newCount - 1, 0)),
  }))
  const deleted = later ? later.change === 'deleted' : diff.change === 'deleted'
  return { path: later?.path ?? diff.path, deleted, ranges: ranges.length > 0 && !deleted ? ranges : undefined }
}

/** Where a line is after the given hunks. One that they replaced maps into its replacement. */
function moved(line: number, hunks: readonly Hunk[]): number {
  let shift = 0
  for (const { oldStart, oldCount, newStart, newCount } of hunks) {
    if (line < oldStart + Number(oldCount === 0)) break
    if (line < oldStart + oldCount) return newStart + Math.min(line - oldStart, Math.max(newCount - 1, 0))
    shift += newCount - oldCount
  }
  return line + shift
}
