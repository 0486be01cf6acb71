import { changeOf, changesOfCommit, type FileChange } from '../../repo/files/changed-lines.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { mergeBase, readCommit, requireGit, shallowWarning } from '../../repo/git/commits.js'
import { diffToDisk, pathsBetween } from '../../repo/git/diff.js'
import { sumOf } from '../../util/collections.js'
import { byText } from '../../util/paths.js'
import type { Question } from './data.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const LINES_AROUND_A_HUNK = 3

/** The change under review: a commit, all since a base, the working tree, or else the last commit. */
export async function changesToReview(
  snapshot: Snapshot,
  { base, commit }: Question,
  warnings: string[],
): Promise<FileChange[]> {
  const workTree = requireGit(snapshot.workTree, '--stage review')
  const { changed, files } = snapshot.listing
  if (commit !== undefined || (base === undefined && changed.size === 0 && workTree.head)) {
    const found = await readCommit(workTree, commit ?? 'HEAD', `--commit ${commit ?? 'HEAD'}`)
    warnings.push(...shallowWarning(workTree, found))
    return changesOfCommit(snapshot, workTree, found)
  }
  const since = base === undefined ? workTree.head : await mergeBase(workTree, base)
  const committed = new Set(base === undefined ? [] : await pathsBetween(workTree, since!, 'HEAD'))
  // Without its clean filter, an untouched file differs from its blob too.
  const tracked = (since ? await diffToDisk(workTree, since) : [])
    .filter(({ path }) => changed.has(path) || committed.has(workTree.prefix + path))
    .map((diff) => changeOf(diff))
  const known = new Set(tracked.map(({ path }) => path))
  const untracked = [...changed].filter((path) => files.has(path) && !known.has(path))
  return [...tracked, ...untracked.map((path) => ({ path, deleted: false }))]
}

/** Source first, then tests, then the rest; larger changes first within each. */
export function changedCandidates(
  query: QueryContext,
  snapshot: Snapshot,
  changes: readonly FileChange[],
): FileCandidate[] {
  const tierOf = ({ path, deleted }: FileChange): number =>
    deleted ? 3 : (({ source: 0, test: 1, generated: 4 } as Record<string, number>)[query.roleOf(path)!] ?? 2)
  const sizeOf = ({ ranges }: FileChange): number => (ranges ? sumOf(ranges, ({ start, end }) => end - start + 1) : 30)
  return changes
    .filter(({ path, deleted }) => (deleted ? !snapshot.listing.hiddenBecause(path) : query.roleOf(path) !== undefined))
    .sort(
      (a, b) =>
        tierOf(a) - tierOf(b) ||
        query.matchOf(b.path) - query.matchOf(a.path) ||
        sizeOf(b) - sizeOf(a) ||
        byText(a.path, b.path),
    )
    .map((change) => ({
      path: change.path,
      reasons: query.roleOf(change.path) === 'test' ? ['changed_file', 'test_file'] : ['changed_file'],
      weight: 1 / (1 + tierOf(change)),
      standing: 'listed',
      ranges: change.ranges?.map(({ start, end }) => ({
        line: start,
        start: Math.max(start - LINES_AROUND_A_HUNK, 1),
        end: end + LINES_AROUND_A_HUNK,
      })),
      changedLines: change.ranges,
      ...(change.deleted && { deleted: true }),
    }))
}
