import * as z from 'zod/mini'
import { SCOPES, type RecallData } from '../../features/knowledge/recall/data.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { budgetOption, option, savingsOptions, tokenizerOption } from '../shared/options.js'

export const recallInput = z.object({
  task: option(z._default(z.string(), ''), {
    usage: '[task...]',
    piped: 'task',
    description: 'what you are about to do; - reads it from standard input',
  }),
  scope: option(z._default(z.enum(SCOPES), 'relevant'), {
    usage: '--scope <name>',
    description: 'relevant: ranked by the task; full: all notes; minimal: the five most confident',
  }),
  level: option(z._default(z.literal([0, 1]), 1), {
    usage: '--level <n>',
    description: '1: the text of the notes; 0: one line a hit over notes, doc sections and commit messages',
  }),
  budget: budgetOption('4000, or 1200 at level 0'),
  tokenizer: tokenizerOption,
  ...savingsOptions,
})

export type RecallInput = z.output<typeof recallInput>

export const recallCommand: Command<typeof recallInput, Discovery<RecallData>> = {
  name: 'recall',
  summary: 'the notes and decisions that bear on a task, as Markdown within a budget',
  examples: ['recall "retry failed webhooks"', 'recall "session expiry" --level 0', 'recall --scope minimal'],
  input: recallInput,
  tool: {
    description: 'The notes and decisions that bear on a task. Prefer it to grep for past lessons.',
    lists: { task: '', budget: '' },
  },
  load: () => import('./run.js'),
}
