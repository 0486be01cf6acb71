import * as z from 'zod/mini'
import type { ReadData } from '../../features/read/reading.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { option, text } from '../shared/options.js'

export const readInput = z.object({
  ref: option(text, {
    usage: '<ref>',
    completes: 'files',
    description:
      'path, path:10-20, path#name, ref://file/path#L10-L20, git:<sha>, pr:<number>, kx:<id>, inbox:<id>, or a ref of an adapter',
  }),
  level: option(z._default(z.literal([0, 1, 2]), 1), {
    usage: '--level <n>',
    description: '0: one line; 1: up to 4,000 characters, else an outline; 2: everything, up to 80,000',
  }),
})

export type ReadInput = z.output<typeof readInput>

export const readCommand: Command<typeof readInput, Outcome<ReadData>> = {
  name: 'read',
  summary: 'show a file, a range of lines, a symbol, a section, a commit or a note',
  examples: ['read src/auth/session.ts:40-62', "read 'src/auth/session.ts#Session.refresh'", 'read git:HEAD --level 2'],
  input: readInput,
  tool: {
    description: 'One symbol, range, commit or note. Prefer it to grep or opening a whole file.',
    lists: { ref: 'path, path:10-20, path#symbol, git:SHA or kx:ID', level: '1: outline if long; 2: all' },
  },
  load: () => import('./run.js'),
}
