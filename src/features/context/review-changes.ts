import type { SourceFile } from '../../code/files/source-file.js'
import { isCode } from '../../languages/lookup.js'
import { changeOf, changesOfCommit, type FileChange } from '../../repo/files/changed-lines.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { mergeBase, readCommit, requireGit, shallowWarning } from '../../repo/git/commits.js'
import { diffToDisk, pathsBetween } from '../../repo/git/diff.js'
import { LineKind } from '../../syntax/outline.js'
import { memoised, sumOf } from '../../util/collections.js'
import type { LineRange } from '../../util/lines.js'
import { byText } from '../../util/paths.js'
import type { Question } from './data.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const LINES_AROUND_A_HUNK = 3
const MOST_READ = 300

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

/** Source first, then tests, then the rest; larger changes first within each. A change to a file's head alone comes last. */
export function changedCandidates(
  query: QueryContext,
  snapshot: Snapshot,
  changes: readonly FileChange[],
): FileCandidate[] {
  const tierOf = ({ path, deleted }: FileChange): number =>
    deleted ? 3 : (({ source: 0, test: 1, generated: 4 } as Record<string, number>)[query.roleOf(path)!] ?? 2)
  const rangesOf = memoised((change: FileChange) =>
    change.deleted ? undefined : rangesToShow(query.open(change.path), change.ranges),
  )
  // Only the files that may be shown are read to see whether they changed in more than their imports.
  const isAside = (change: FileChange): number =>
    Number(changes.length <= MOST_READ && rangesOf(change)?.every((range) => range.isAside) === true)
  const sizeOf = ({ ranges }: FileChange): number => (ranges ? sumOf(ranges, ({ start, end }) => end - start + 1) : 30)
  return changes
    .filter(({ path, deleted }) => (deleted ? !snapshot.listing.hiddenBecause(path) : query.roleOf(path) !== undefined))
    .sort(
      (a, b) =>
        isAside(a) - isAside(b) ||
        tierOf(a) - tierOf(b) ||
        query.matchOf(b.path) - query.matchOf(a.path) ||
        sizeOf(b) - sizeOf(a) ||
        byText(a.path, b.path),
    )
    .map((change, at) => ({
      path: change.path,
      reasons: query.roleOf(change.path) === 'test' ? ['changed_file', 'test_file'] : ['changed_file'],
      weight: 1 / (1 + tierOf(change)),
      standing: 'listed',
      ranges: at < MOST_READ ? rangesOf(change) : change.ranges,
      changedLines: change.ranges,
      ...(change.deleted && { deleted: true }),
    }))
}

/** Each hunk with the lines around it. What lies in the file's head is set aside. Without hunks, all of the file is new. */
function rangesToShow(
  file: SourceFile,
  hunks: readonly LineRange[] = [{ start: 1, end: file.lines.length }],
): FileCandidate['ranges'] {
  const head = isCode(file.path) ? lastLineOfHead(file) : 0
  const parts = hunks.flatMap(({ start, end }) =>
    start <= head && end > head
      ? [
          { start, end: head },
          { start: head + 1, end },
        ]
      : [{ start, end }],
  )
  const ranges = parts.map(({ start, end }) => ({
    line: start,
    start: Math.max(start - LINES_AROUND_A_HUNK, start > head ? head + 1 : 1),
    end: end + (end > head ? LINES_AROUND_A_HUNK : 0),
    isAside: end <= head,
  }))
  return ranges.sort((a, b) => Number(a.isAside) - Number(b.isAside))
}

/** The head of a file is its licence and its imports. */
function lastLineOfHead({ outline: { definitions, lineKinds } }: SourceFile): number {
  const first = definitions[0]?.start ?? lineKinds.length + 1
  const lastImport = lineKinds.subarray(0, first - 1).lastIndexOf(LineKind.import) + 1
  const firstCode = lineKinds.indexOf(LineKind.code) + 1 || lineKinds.length + 1
  let last = Math.max(lastImport, Math.min(first, firstCode) - 1)
  while (last > 0 && lineKinds[last] === LineKind.blank) last++
  return last
}
