import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { option, text } from '../shared/options.js'

export interface NotePromoteData {
  id: string
  ref: string
  /** The note's file in the tree. */
  path: string
}

export const candidateInput = z.object({ id: option(text, { usage: '<id>', description: 'a note of the inbox' }) })

export type CandidateInput = z.output<typeof candidateInput>

export const notePromoteCommand: Command<typeof candidateInput, Outcome<NotePromoteData>> = {
  name: 'note promote',
  summary: 'move a note from the inbox into the tree, for review in a pull request',
  examples: ['note promote prices-are-whole-cents'],
  input: candidateInput,
  load: () => import('./run.js'),
}
