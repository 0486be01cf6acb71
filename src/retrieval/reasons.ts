/** Why a file is in an answer. */
export const REASONS = [
  'exact_match',
  'term_match',
  'definition',
  'path_match',
  'mentioned',
  'stack_frame',
  'import_neighbor',
  'history',
  'changed_file',
  'test_file',
  'config_file',
  'landmark',
  'focus',
] as const

export type Reason = (typeof REASONS)[number]
