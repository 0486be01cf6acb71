import { maskText } from '../redaction/mask.js'
import { git, nulSeparated, tryGit } from './git.js'
import type { WorkTree } from './work-tree.js'

export interface LoggedCommit {
  sha: string
  subject: string
  /** The changed paths, relative to the work tree's folder. */
  paths: string[]
}

/** Overrides the settings that would change what `log` prints. */
export const PLAIN_LOG = ['--no-show-signature', '--no-notes', '--no-decorate', '--encoding=UTF-8']

/** The ids of the latest commits, newest first and without merges. */
export async function recentCommits({ folder, head }: WorkTree, count: number): Promise<string[]> {
  if (!head) return []
  return (await git(folder, ['rev-list', '--no-merges', `--max-count=${count}`, head, '--'])).split('\n').slice(0, -1)
}

/** Reads trees only, so a clone without old blobs will do. A commit without a parent has no paths. */
export async function describeCommits({ folder }: WorkTree, shas: readonly string[]): Promise<LoggedCommit[]> {
  if (shas.length === 0) return []
  const args = ['log', '--no-walk=unsorted', '--stdin', '-z', '--name-only', '--no-renames', '--relative', ...PLAIN_LOG]
  const output = await git(folder, [...args, '--format=/%H %s'], {
    input: shas.join('\n'),
    config: ['log.showRoot=false'],
  })
  const commits: LoggedCommit[] = []
  // No path starts with a slash, so that marks a commit. The first path after it starts with a line break.
  for (const entry of nulSeparated(output)) {
    const paths = commits.at(-1)?.paths
    if (entry.startsWith('/')) {
      const space = entry.indexOf(' ')
      commits.push({ sha: entry.slice(1, space), subject: maskText(entry.slice(space + 1)), paths: [] })
    } else paths?.push(paths.length === 0 ? entry.replace(/^\n/, '') : entry)
  }
  return commits
}

/** Along the first parents. To search all of a large history takes many seconds. */
const MOST_SEARCHED = 10_000

/** The commit that added a file, across renames; with `text`, the first that put it there. */
export async function firstCommitOf(
  { folder, head }: WorkTree,
  path: string,
  text?: string,
): Promise<string | undefined> {
  if (!head) return undefined
  // A new file often starts as a copy of another, which git would go on to follow.
  const wanted = text === undefined ? ['--diff-filter=AC', '-1'] : [`-S${text}`, '--no-textconv', '--no-ext-diff']
  const range = ['--ignore-missing', head, `^${head}~${MOST_SEARCHED}`]
  const args = ['log', '--follow', '--no-patch', '--format=%H %P', ...PLAIN_LOG, ...wanted, ...range, '--', path]
  // A partial clone may lack the old texts, and then has no answer.
  const { stdout, code } = await tryGit(folder, args)
  const [sha, parent] = stdout.toString().trim().split('\n').at(-1)!.split(' ')
  // The first commit of all, or of a shallow clone, seems to add everything.
  if (code !== 0 || !parent) return undefined
  const wasThere =
    text !== undefined && (await tryGit(folder, ['grep', '-qFw', '-e', text, parent, '--', path])).code === 0
  return wasThere ? undefined : sha
}
