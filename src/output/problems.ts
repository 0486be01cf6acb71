import { byText } from '../util/paths.js'
import { RepoContextError, type ErrorCode } from './errors.js'

export const PROBLEM_CODES = [
  'syntax',
  'schema',
  'unknown_key',
  'missing_map',
  'repeated_id',
  'unknown_id',
  'missing_boundary',
  'missing_landmark',
  'missing_step',
  'missing_workspace',
  'unknown_marker',
  'misplaced_marker',
  'unmapped_workspace',
  'unmapped_dependency',
  'unreadable_manifest',
  'cycle',
  'undeclared_import',
  'stale_dependency',
  'empty_domain',
  'shared_boundary',
  'outside_domain',
  'unknown_package',
  'unmatched_path',
  'credential',
] as const

/** Something wrong in a file that the repository's people wrote. */
export interface Problem {
  severity: 'error' | 'warning'
  code: (typeof PROBLEM_CODES)[number]
  message: string
  file: string
  line: number
  /** What to do about it. */
  fix: string
}

export type FileLocation = Pick<Problem, 'file' | 'line'>

export function isError({ severity }: Problem): boolean {
  return severity === 'error'
}

export function located({ file, line, message }: Problem): string {
  return `${file}:${line}: ${message}`
}

/** Errors first, then by place. */
export function inOrder(problems: readonly Problem[]): Problem[] {
  return problems.toSorted(
    (a, b) => Number(isError(b)) - Number(isError(a)) || byText(a.file, b.file) || a.line - b.line,
  )
}

export type InvalidCode = Extract<ErrorCode, `invalid_${string}`>

const MOST_IN_MESSAGE = 10

/** The config, the map or a note is wrong. The message names the first errors, and `problems` has everything. */
export class InvalidError extends RepoContextError {
  readonly problems: Problem[]

  constructor(code: InvalidCode, problems: readonly Problem[], hint: string) {
    const errors = inOrder(problems.filter(isError))
    const rest = errors.length > MOST_IN_MESSAGE ? [`… and ${errors.length - MOST_IN_MESSAGE} more`] : []
    super(code, [...errors.slice(0, MOST_IN_MESSAGE).map(located), ...rest].join('\n'), hint)
    this.problems = inOrder(problems)
  }
}
