import * as z from 'zod/mini'
import { NOTE_KINDS, NOTE_STATUSES, type NoteLine } from '../../features/knowledge/notes/note.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { option, text, texts } from '../shared/options.js'

export interface NoteAddData extends NoteLine {
  /** The note's file in the inbox. */
  path: string
  /** The command that moves it into the tree. */
  promote: string
}

const list = (usage: string, description: string, completes?: 'files'): z.ZodMiniOptional<typeof texts> =>
  option(z.optional(texts), { usage, description: `${description}, separated by commas`, repeatable: true, completes })

export const noteAddInput = z.object({
  kind: option(z.enum(NOTE_KINDS), { usage: '--kind <kind>', description: NOTE_KINDS.join(', ') }),
  title: option(z.string().check(z.trim(), z.minLength(1), z.maxLength(200)), {
    usage: '--title <text>',
    description: 'the point in one line',
  }),
  body: option(z._default(z.string(), ''), {
    usage: '--body <text>',
    piped: 'body',
    description: 'Markdown whose first sentence can stand alone; without it, standard input',
  }),
  paths: list('--paths <globs>', 'the files that it governs', 'files'),
  tags: list('--tags <words>', 'more words to find it by'),
  supersedes: list('--supersedes <ids>', 'the notes that it replaces once promoted'),
  confidence: option(z.optional(z.number().check(z.minimum(0), z.maximum(1))), {
    usage: '--confidence <share>',
    description: 'from 0 to 1',
  }),
  status: option(z.optional(z.enum(NOTE_STATUSES)), {
    usage: '--status <name>',
    description: NOTE_STATUSES.join(', '),
  }),
  id: option(z.optional(text), { usage: '--id <id>', description: 'instead of the words of the title' }),
})

export type NoteAddInput = z.output<typeof noteAddInput>

export const noteAddCommand: Command<typeof noteAddInput, Outcome<NoteAddData>> = {
  name: 'note add',
  summary: 'put a note in the private inbox that the worktrees share',
  examples: [
    'note add --kind convention --title "Prices are whole cents" --paths src/billing --body "Floats drift."',
    'note add --kind incident --title "Webhooks were sent twice" < report.md',
  ],
  input: noteAddInput,
  tool: {
    description:
      'Keep a lesson that grep of the code would not show. It waits in a private inbox for the user to review.',
    lists: { kind: '', title: '', body: '', paths: 'the files it governs' },
    adds: true,
  },
  load: () => import('./run.js'),
}
