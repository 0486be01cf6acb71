import type { AffectedPart } from './parts.js'

export const PASSED_OVER = [
  'prose',
  'housekeeping',
  'ignored',
  'deleted_test',
  'outside_root',
  'unused',
  'comments',
  'rule',
] as const
export const SCOPES = ['none', 'some', 'all'] as const

/** From the worst to the best. */
export const TEST_OUTCOMES = ['failed', 'not_run', 'unconfirmed', 'skipped', 'passed'] as const

/** What a test's runner reported. It is `unconfirmed` where its command left no report that we can read. */
export type TestOutcome = (typeof TEST_OUTCOMES)[number]

export interface PassedOver {
  path: string
  reason: (typeof PASSED_OVER)[number]
}

/** What both commands say of the change itself. */
export interface ChangeData {
  /** With both ends of a rename. A path above the root starts with `../`. */
  changed: string[]
  /** The changed paths that affect nothing. */
  passedOver: PassedOver[]
  /** How many entries the lists lack in all. */
  omitted: number
}

export interface ImpactFile {
  path: string
  /** How many steps it is from the change, and the file that the last of them is from. */
  depth: number
  via: string
  /** The changed symbols that it uses; absent when none. */
  uses?: string[]
  /** Present when a step is a guess, such as an alias that only a bundler knows. */
  unsure?: true
}

export interface ImpactData extends ChangeData {
  deleted: string[]
  renamed: { from: string; to: string }[]
  affected: AffectedPart[]
  /** The users of the changed symbols, then the nearest. */
  files: ImpactFile[]
  /** Files that usually change with these and have not, the likeliest first. */
  companions: string[]
  /** Changed files whose users the graph cannot know. */
  unseen: { path: string; reason: string }[]
  /** The diagram, with `--format mermaid` or `markdown`. */
  mermaid?: string
  /** With `--format markdown`. */
  markdown?: string
}

/** What a recording had to say of a change. */
export interface RecordingUse {
  file: string
  commit: string
  /** The changed files that were left to the source, in whole or in part. */
  unvouched: { path: string; reason: string }[]
}

/** One command, as data. */
export interface TestJob {
  command: string
  /** Where its runner works, from the root. */
  folder: string
  /** `configured` for a command of the config, and `script` for one of the project whose runner is unknown. */
  runner: string
  /** The selected tests that it runs, from the root. */
  tests: string[]
}

export interface TestsData extends ChangeData {
  scope: (typeof SCOPES)[number]
  /** How many tests are selected, and how many there are. */
  selected: number
  total: number
  /** The selected tests, the likeliest to matter first. With `--run` each has its outcome, and the worst come first. */
  tests: { path: string; reason: string; outcome?: TestOutcome }[]
  /** For a POSIX shell in the root. They run every selected test, shown or not. With `--run`, those that ran. */
  commands: string[]
  /** The same commands, with what each is for. */
  jobs: TestJob[]
  /** Where the graph could not see. `to` is tested with its dependents; null is the whole repository. */
  widened: { path: string; reason: string; to: string | null }[]
  /** Present when a recording was read. */
  recording?: RecordingUse
  /** With `--shard`: all else is of this shard alone. */
  shard?: { number: number; of: number }
  /** With `--format markdown`. */
  markdown?: string
  /** Present when `--top` left tests out. */
  incomplete?: true
  /** With `--run`: the code of each command. */
  exitCodes?: number[]
  /** With `--run`: how many of the selected tests had each outcome. */
  outcomes?: Record<TestOutcome, number>
}
