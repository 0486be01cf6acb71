export const ERROR_CODES = [
  'usage',
  'budget_too_small',
  'not_found',
  'refused',
  'too_large',
  'git_failed',
  'search_failed',
  'exists',
  'malformed',
  'write_failed',
  'credential',
  'untrusted',
  'adapter_failed',
  'bench_failed',
  'not_run',
  'invalid_config',
  'invalid_map',
  'invalid_notes',
  'invalid_suite',
  'internal',
] as const

export type ErrorCode = (typeof ERROR_CODES)[number]

/** A failure that the user can act on: the message names the cause and the hint the remedy. */
export class RepoContextError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint: string,
    /** What the command had found before it failed. */
    readonly data: object = {},
  ) {
    super(message)
  }
}

/** The hint for a failed system call. */
export const CHECK_THE_DISK = 'Check the permissions and the free space there.'
