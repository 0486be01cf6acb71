import type { Outcome } from '../../output/receipt.js'
import { candidateInput } from '../note-promote/command.js'
import type { Command } from '../shared/command.js'

export interface NoteDropData {
  id: string
  /** What the file held, as there is no other copy. */
  text: string
}

export const noteDropCommand: Command<typeof candidateInput, Outcome<NoteDropData>> = {
  name: 'note drop',
  summary: 'delete a note from the inbox, and print it a last time',
  examples: ['note drop webhooks-were-sent-twice'],
  input: candidateInput,
  load: () => import('./run.js'),
}
