import type { Problem } from '../../output/problems.js'
import type { Outcome } from '../../output/receipt.js'
import { checkInput } from '../shared/check-options.js'
import type { Command } from '../shared/command.js'

export interface NoteCheckData {
  /** How many notes and ADRs the tree has. */
  notes: number
  /** Only warnings: with an error, the receipt is a failure that holds them all. */
  problems: Problem[]
}

export const noteCheckCommand: Command<typeof checkInput, Outcome<NoteCheckData>> = {
  name: 'note check',
  summary: 'check the front matter, ids, paths and links of the notes',
  examples: ['note check --format github'],
  input: checkInput,
  load: () => import('./run.js'),
}
