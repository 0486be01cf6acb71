import * as z from 'zod/mini'
import { NOTE_KINDS, type Note, type NoteLine } from '../../features/knowledge/notes/note.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, text } from '../shared/options.js'

export interface ListedNote
  extends NoteLine, Pick<Note, 'path' | 'active' | 'date' | 'tags' | 'paths' | 'confidence' | 'supersededBy'> {
  source: 'inbox' | 'note' | 'adr'
}

export interface NoteListData {
  /** The inbox, then the tree; the newest first, and inactive ones last. */
  notes: ListedNote[]
  omitted: number
}

export const noteListInput = z.object({
  inbox: flag('--inbox', 'only the inbox'),
  kind: option(z.optional(z.enum(NOTE_KINDS)), { usage: '--kind <kind>', description: 'only this kind' }),
  tag: option(z.optional(text), { usage: '--tag <word>', description: 'only those with this tag' }),
  limit: limitOption('most notes; by default up to 100'),
})

export type NoteListInput = z.output<typeof noteListInput>

export const noteListCommand: Command<typeof noteListInput, Outcome<NoteListData>> = {
  name: 'note list',
  summary: 'list the inbox, the notes and the ADRs, inactive ones too',
  examples: ['note list --kind decision'],
  input: noteListInput,
  load: () => import('./run.js'),
}
