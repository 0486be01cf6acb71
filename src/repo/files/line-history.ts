import type { LineRange } from '../../util/lines.js'
import type { Hunk } from '../git/diff.js'
import { git, tryGit } from '../git/git.js'
import { PLAIN_LOG } from '../git/log.js'
import type { WorkTree } from '../git/work-tree.js'
import type { Snapshot } from './snapshot.js'

const IGNORED_REVISIONS = '.git-blame-ignore-revs'

/** The commits that the project calls mere reformatting. A line that names no commit here would stop git, and is passed over. */
export async function ignoredRevisions({ reader }: Snapshot, { folder, prefix }: WorkTree): Promise<string[]> {
  const atTop = prefix
    ? (await tryGit(folder, ['cat-file', 'blob', `HEAD:${IGNORED_REVISIONS}`])).stdout.toString()
    : ''
  const written = `${reader.unmaskedText(IGNORED_REVISIONS)}\n${atTop}`.match(/^[ \t]*[0-9a-f]{7,64}\b/gim)
  if (!written) return []
  const found = await git(folder, ['cat-file', '--batch-check=%(objectname) %(objecttype)'], {
    input: written.map((line) => line.trim()).join('\n'),
  })
  return found.match(/^\w+(?= commit$)/gm) ?? []
}

/**
 * For each commit, how many of the lines at HEAD it wrote. No ranges stand for the whole file.
 * Lines are followed out of the files that they were moved from, which would take too long for a whole file.
 */
export async function blame(
  { folder }: WorkTree,
  path: string,
  ranges: readonly LineRange[],
  ignored: readonly string[],
): Promise<Map<string, number>> {
  const output = await git(folder, [
    ...['blame', '--incremental', '--no-textconv', '--no-ignore-revs-file'],
    ...(ranges.length > 0 ? ['-C'] : []),
    ...ignored.map((sha) => `--ignore-rev=${sha}`),
    ...ranges.map(({ start, end }) => `-L${start},${end}`),
    ...['HEAD', '--', path],
  ])
  const counts = new Map<string, number>()
  for (const [, sha, lines] of output.matchAll(/^([0-9a-f]{40,64}) \d+ \d+ (\d+)$/gm))
    counts.set(sha!, (counts.get(sha!) ?? 0) + Number(lines))
  return counts
}

/** Every commit that changed the lines, or else the path, newest first. Following renames needs old blobs. */
export async function commitsOf(
  { folder }: WorkTree,
  path: string,
  ranges: readonly LineRange[],
  followsRenames: boolean,
): Promise<string[]> {
  const selection =
    ranges.length > 0
      ? ['-M', ...ranges.map(({ start, end }) => `-L${start},${end}:${path}`), 'HEAD']
      : ['--no-merges', ...(followsRenames ? ['--follow'] : []), 'HEAD', '--', path]
  const args = ['log', ...PLAIN_LOG, '--no-patch', '--no-ext-diff', '--no-textconv', '--format=%H', ...selection]
  return (await git(folder, args)).match(/^[0-9a-f]{40,64}$/gm) ?? []
}

/** Where a range of an edited file lay before the edits, with what they replaced. Undefined when all of it is new. */
export function rangeBefore({ start, end }: LineRange, hunks: readonly Hunk[]): LineRange | undefined {
  const before = (line: number, isEnd: boolean): number => {
    let shift = 0
    for (const { oldStart, oldCount, newStart, newCount } of hunks) {
      // A side with no lines names the line before.
      const [oldFirst, newFirst] = [oldStart + Number(oldCount === 0), newStart + Number(newCount === 0)]
      if (line < newFirst) break
      if (line < newFirst + newCount) return isEnd ? oldFirst + oldCount - 1 : oldFirst
      shift += oldCount - newCount
    }
    return line + shift
  }
  const range = { start: before(start, false), end: before(end, true) }
  return range.start <= range.end ? range : undefined
}
