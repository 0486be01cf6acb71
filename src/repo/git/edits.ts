import { groupedBy } from '../../util/collections.js'
import { git, nulSeparated } from './git.js'
import { PLAIN_LOG } from './log.js'
import type { WorkTree } from './work-tree.js'

/** A commit with one parent, and what it did to the files. */
export interface Edit {
  sha: string
  parent: string
  /** In seconds. Where a clock was wrong, it is still no later than the commits that came after it. */
  time: number
  subject: string
  /** Relative to the work tree's folder. `before` is the blob of a plain file that the parent had. */
  files: { path: string; before: string | undefined }[]
}

/** The commits with one parent, newest first, from `revision` itself on. */
export async function recentEdits({ folder, prefix }: WorkTree, revision: string, count: number): Promise<Edit[]> {
  const shape = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', ...PLAIN_LOG, '--format=/%H %P %ct %s']
  const which = ['--min-parents=1', '--max-parents=1', '--full-history', `--max-count=${count}`, revision, '--']
  const output = await git(folder, ['log', ...shape, ...which, ...(prefix ? ['.'] : [])])
  const edits: Edit[] = []
  const entries = nulSeparated(output)
  for (let at = 0; at < entries.length; at++) {
    const words = entries[at]!.trimStart().split(' ')
    if (words[0]!.startsWith('/')) {
      const [sha, parent, time, ...subject] = words as [string, string, string, ...string[]]
      const settled = Math.min(Number(time), edits.at(-1)?.time ?? Infinity)
      edits.push({ sha: sha.slice(1), parent, time: settled, subject: subject.join(' '), files: [] })
    } else
      edits.at(-1)!.files.push({ path: entries[++at]!, before: words[0]!.startsWith(':100') ? words[2] : undefined })
  }
  return edits
}

/** The commits oldest first, with their times in seconds. Of two in the same second, an ancestor comes first. */
export async function inOrderOfTime({ folder }: WorkTree, shas: readonly string[]): Promise<Map<string, number>> {
  if (shas.length === 0) return new Map()
  const args = ['log', '--no-walk', '--stdin', ...PLAIN_LOG, '--format=%H %ct']
  const lines = (await git(folder, args, { input: shas.join('\n') })).trim().split('\n')
  const commits = lines.map((line) => ({ sha: line.split(' ')[0]!, time: Number(line.split(' ')[1]), depth: 0 }))
  const tied = [...groupedBy(commits, ({ time }) => String(time)).values()].filter(({ length }) => length > 1)
  for (const commit of tied.flat()) commit.depth = Number(await git(folder, ['rev-list', '--count', commit.sha, '--']))
  return new Map(commits.sort((a, b) => a.time - b.time || a.depth - b.depth).map(({ sha, time }) => [sha, time]))
}
