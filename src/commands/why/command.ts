import * as z from 'zod/mini'
import type { WhyData } from '../../features/knowledge/why/data.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { limitOption, option, savingsOptions } from '../shared/options.js'

export const whyInput = z.object({
  subject: option(z.string().check(z.trim(), z.minLength(1), z.maxLength(2000)), {
    usage: '<subject...>',
    completes: 'files',
    description: 'a file, a folder, path:10-20, path#symbol, or a topic in words',
  }),
  limit: limitOption('most entries in each section; by default 8'),
  ...savingsOptions,
})

export type WhyInput = z.output<typeof whyInput>

export const whyCommand: Command<typeof whyInput, Discovery<WhyData>> = {
  name: 'why',
  summary: 'the notes that govern some code or a topic, and the commits that explain it',
  examples: ['why src/auth/session.ts:40-62', "why 'src/auth/session.ts#refresh'", 'why session expiry'],
  input: whyInput,
  tool: {
    description: 'The notes and commits that explain code. Prefer it to git log, blame and grep.',
    lists: { subject: 'path, path:10-20 or a topic' },
  },
  load: () => import('./run.js'),
}
