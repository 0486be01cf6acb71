import { SHORT_SHA } from '../../../repo/git/commits.js'
import { tryGit } from '../../../repo/git/git.js'
import { messagesOf } from '../../../repo/git/messages.js'
import type { WorkTree } from '../../../repo/git/work-tree.js'

const RECENT_COMMITS = 3

export interface GitState {
  branch: string | null
  /** The latest commits, one line each and newest first. */
  commits: string[]
}

export async function readGitState(workTree: WorkTree | undefined): Promise<GitState> {
  if (!workTree) return { branch: null, commits: [] }
  const [{ stdout }, messages] = await Promise.all([
    tryGit(workTree.folder, ['symbolic-ref', '-q', 'HEAD']),
    workTree.head ? messagesOf(workTree, [`--max-count=${RECENT_COMMITS}`, 'HEAD', '--']) : [],
  ])
  return {
    branch:
      stdout
        .toString()
        .trim()
        .replace(/^refs\/heads\//, '') || null,
    commits: messages.map(({ sha, date, subject }) => `${sha.slice(0, SHORT_SHA)} ${date} ${subject}`),
  }
}
