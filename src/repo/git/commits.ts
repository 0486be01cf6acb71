import { RepoContextError } from '../../output/errors.js'
import { maskText } from '../redaction/mask.js'
import { git, tryGit } from './git.js'
import { PLAIN_LOG } from './log.js'
import type { WorkTree } from './work-tree.js'

export interface Commit {
  sha: string
  /** The first parent. A root commit has none, nor has the oldest commit of a shallow clone. */
  parent: string | undefined
  author: string
  date: string
  message: string
}

export const SHORT_SHA = 12

const DEEPEN = 'This clone is shallow: fetch more history with `git fetch --unshallow`, or `fetch-depth: 0` in CI.'

export function requireGit(workTree: WorkTree | undefined, what: string): WorkTree {
  if (workTree) return workTree
  throw new RepoContextError(
    'usage',
    `${what} needs git, and the root is a plain folder.`,
    'Run it in a git repository.',
  )
}

/** `what` is how the user asked for it, for the error. */
export async function readCommit(workTree: WorkTree, ref: string, what: string): Promise<Commit> {
  const sha = (await shaOf(workTree, ref)) ?? noSuchCommit(workTree, what)
  const args = ['log', '-1', ...PLAIN_LOG, '--no-use-mailmap', '--format=%P%n%an%n%as%n%B', sha, '--']
  const [parents = '', author = '', date = '', ...message] = (await git(workTree.folder, args)).split('\n')
  return {
    sha,
    parent: parents.split(' ')[0] || undefined,
    author,
    date,
    message: maskText(message.join('\n').trim()),
  }
}

/** The commit that merged a pull request. A later one may mention the number too, so the oldest wins. */
export async function pullRequestCommit(workTree: WorkTree, number: string): Promise<string> {
  const args = ['log', ...PLAIN_LOG, '--format=%H %s', '--fixed-strings', `--grep=#${number}`, 'HEAD', '--']
  const commits = workTree.head ? (await git(workTree.folder, args)).split('\n') : []
  const mentioned = new RegExp(`#${number}\\b`)
  const commit =
    commits.findLast((line) => mergesPullRequest(line, number)) ?? commits.findLast((line) => mentioned.test(line))
  return commit?.split(' ')[0] ?? noSuchCommit(workTree, `pr:${number}`)
}

/** Whether a subject has the form that a merge or a squash of the pull request leaves. */
export function mergesPullRequest(subject: string, number: string): boolean {
  return new RegExp(`pull request #${number}\\b|\\(#${number}\\)$`).test(subject)
}

/** A branch that only the remote has is found too. */
export async function baseShaOf(workTree: WorkTree, base: string): Promise<string | undefined> {
  return (await shaOf(workTree, base)) ?? shaOf(workTree, `origin/${base}`)
}

/** Where HEAD left `base`. */
export async function mergeBase(workTree: WorkTree, base: string): Promise<string> {
  const sha = (await baseShaOf(workTree, base)) ?? noSuchCommit(workTree, `--base ${base}`)
  const result = await tryGit(workTree.folder, ['merge-base', sha, 'HEAD'])
  if (result.code === 0) return result.stdout.toString().trim()
  const hint = workTree.shallow ? DEEPEN : 'Name the branch that this one started from.'
  throw new RepoContextError('not_found', `--base ${base} has no commit in common with HEAD.`, hint)
}

export async function shaOf({ folder }: WorkTree, ref: string): Promise<string | undefined> {
  const { code, stdout } = await tryGit(folder, ['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`])
  const sha = stdout.toString().trim()
  return code === 0 && /^[0-9a-f]+$/.test(sha) ? sha : undefined
}

function noSuchCommit(workTree: WorkTree, what: string): never {
  throw new RepoContextError('not_found', `${what} names no commit here.`, hintForMissingCommit(workTree))
}

export function hintForMissingCommit(workTree: WorkTree | undefined): string {
  return workTree?.shallow ? DEEPEN : 'Check it with `git log`, or fetch it first.'
}

export function shallowWarning({ shallow }: WorkTree, { parent }: Commit): string[] {
  return shallow && !parent ? ["This shallow clone lacks the commit's parent, so it seems to add every file."] : []
}

export function missingHistory(workTree: WorkTree | undefined): string[] {
  return workTree?.shallow
    ? ['This clone is shallow, so older commits are missing. `git fetch --unshallow` gets them.']
    : []
}
