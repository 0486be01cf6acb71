import type { Spelling } from '../../../commands/shared/options.js'

export const SUMMARY = 'Finds the code for a task in any git repository, within a token budget.'

export const ROOT_FLAG: Spelling = {
  usage: '--root <dir>',
  description: 'the repository or folder to read; by default the one around you',
  completes: 'folders',
}
export const JSON_FLAG: Spelling = { usage: '--json', description: 'print one line of JSON' }
export const HELP_FLAG: Spelling = { usage: '--help', description: 'print the options and examples' }
export const VERSION_FLAG: Spelling = { usage: '--version', description: 'print the version' }

/** What the help says of a first word that several commands share. */
export const GROUPS: Partial<Record<string, string>> = {
  bench: 'time the commands, or measure how well they find code here: history, tests, suite, ab, falsify',
  test: 'the tests that a change may break (affected), or note what each one runs (record)',
  map: 'inspect, diagram, check or sync the map of domains and workspaces',
  note: 'add, list, promote, drop or check the notes on decisions, conventions and lessons',
  skill: 'print or install the agent skill',
}

/** The headings of the help and of the reference, each by the first command under it. */
export const TOPICS: Partial<Record<string, string>> = {
  orient: 'Find code',
  impact: 'Check a change',
  brief: 'Learn the rules and reasons',
  'map inspect': 'Keep a map',
  setup: 'Equip a coding agent',
  bench: 'Measure and tune',
  index: 'Caches, servers and shells',
}
