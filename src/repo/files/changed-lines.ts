import { firstAccepted } from '../../util/bisect.js'
import type { LineRange } from '../../util/lines.js'
import type { Commit } from '../git/commits.js'
import { diffOfCommit, diffToDisk, type FileDiff, type Hunk } from '../git/diff.js'
import type { WorkTree } from '../git/work-tree.js'
import type { Snapshot } from './snapshot.js'

/** A changed file, with the changed lines as they are numbered on disk now. Without ranges, all of it is new. */
export interface FileChange {
  path: string
  deleted: boolean
  ranges?: LineRange[]
  /** What git reported, where it could. */
  diff?: FileDiff
}

/** Answers are about the disk, so the commit's lines are followed through whatever changed since. */
export async function changesOfCommit(snapshot: Snapshot, workTree: WorkTree, commit: Commit): Promise<FileChange[]> {
  const own = await diffOfCommit(workTree, commit, 0)
  if (own.length === 0) return []
  // Comparing the whole tree is slow, and needs old files that a partial clone lacks. Only a rename calls for it.
  const { files, leftOut } = snapshot.listing
  const paths = own.map(({ path }) => path)
  const mayHaveMoved = own.some(({ path, change }) => change !== 'deleted' && !files.has(path) && !leftOut.has(path))
  const since = await diffToDisk(workTree, commit.sha, mayHaveMoved ? [] : paths)
  const later = new Map(since.map((diff) => [diff.oldPath, diff]))
  return own.map((diff) => changeOf(diff, later.get(diff.path)))
}

export function changeOf(diff: FileDiff, later?: FileDiff): FileChange {
  const follow = (line: number): number => Math.max(moved(line, later?.hunks ?? []), 1)
  const ranges = diff.hunks.map(({ newStart, newCount }) => ({
    start: follow(newStart),
    end: follow(newStart + Math.max(newCount - 1, 0)),
  }))
  const deleted = later ? later.change === 'deleted' : diff.change === 'deleted'
  return { path: later?.path ?? diff.path, deleted, ranges: ranges.length > 0 && !deleted ? ranges : undefined, diff }
}

/** Where a line is after the given hunks. One that they replaced maps into its replacement. */
function moved(line: number, hunks: readonly Hunk[]): number {
  const firstLineOf = ({ oldStart, oldCount }: Hunk): number => oldStart + Number(oldCount === 0)
  const hunk = hunks[firstAccepted(hunks.length + 1, (at) => line < firstLineOf(hunks[at]!)) - 1]
  if (!hunk) return line
  const { oldStart, oldCount, newStart, newCount } = hunk
  if (line < oldStart + oldCount) return newStart + Math.min(line - oldStart, Math.max(newCount - 1, 0))
  return line - (firstLineOf(hunk) + oldCount) + newStart + Math.max(newCount, 1)
}
