import { RepoContextError } from '../../output/errors.js'
import { systemCodeOf } from '../../util/errors.js'
import { runProcess, type ProcessResult } from '../../util/process/process.js'

export interface GitOptions {
  /** `key=value` settings for this call. */
  config?: readonly string[]
  env?: NodeJS.ProcessEnv
  input?: string
}

const SAFE_CONFIG = [
  'core.fsmonitor=false',
  // Size and mtime can survive an edit, so git has to compare all that it knows of a file.
  'core.trustctime=true',
  'core.checkStat=default',
  'core.hooksPath=/dev/null',
  'diff.autoRefreshIndex=false',
  'color.ui=false',
  'log.follow=false',
]

const SAFE_ENVIRONMENT: NodeJS.ProcessEnv = {
  // A hook exports these, and they would point git at another tree than the root.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  // These change a diff's shape, or clash with --literal-pathspecs.
  GIT_DIFF_OPTS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_OPTIONAL_LOCKS: '0',
  // A partial clone fails instead of fetching.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  LC_ALL: 'C',
}

export const INSTALL_GIT = 'Install git 2.31 or later.'

export const LACKS_OBJECTS =
  'This partial clone lacks the objects, and queries never fetch. Run the same `git show` or `git diff` once to get them.'

/** Runs git so that it writes nothing, fetches nothing and starts no configured program. */
export async function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<ProcessResult> {
  const config = [...SAFE_CONFIG, ...(options.config ?? [])].flatMap((setting) => ['-c', setting])
  const env = { ...process.env, ...SAFE_ENVIRONMENT, ...options.env }
  try {
    return await runProcess('git', ['--literal-pathspecs', ...config, ...args], { cwd, env, input: options.input })
  } catch (error) {
    if (systemCodeOf(error) !== 'ENOENT') throw error
    throw new RepoContextError('git_failed', 'git is not on PATH.', INSTALL_GIT)
  }
}

/** The output of a git command that has to succeed. */
export async function git(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const result = await tryGit(cwd, args, options)
  if (result.code !== 0) throw gitFailure(args[0] ?? '', result)
  return result.stdout.toString()
}

export function gitFailure(subcommand: string, { stderr }: ProcessResult): RepoContextError {
  const lines = stderr.split('\n')
  const reason = (lines.find((line) => line.startsWith('fatal: ')) ?? lines[0] ?? '').replace(/^fatal: /, '')
  const remedy = /git config --global --add safe\.directory .*/.exec(stderr)?.[0]
  if (remedy) {
    const hint = `If you trust its owner, run: ${remedy}`
    return new RepoContextError('git_failed', `git refuses this repository: ${reason}`, hint)
  }
  const hint = /promisor|lazy fetch|not allowed/.test(stderr)
    ? LACKS_OBJECTS
    : 'Check that `git status` and `git log` work here.'
  return new RepoContextError('git_failed', `git ${subcommand} failed: ${reason}`, hint)
}

/** Splits the output of a `-z` command. */
export function nulSeparated(output: string): string[] {
  return output === '' ? [] : output.replace(/\0$/, '').split('\0')
}
