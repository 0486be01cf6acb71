import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { option, text, texts } from '../shared/options.js'

export interface FeedbackData {
  /** The file that it was appended to. */
  file: string
  /** How many useful files the feedback names. */
  useful: number
  /** How many entries there now are for this root. */
  entries: number
}

export const feedbackRecordInput = z.object({
  query: option(text, {
    usage: '--query <text>',
    piped: 'task',
    description: 'what was asked; - reads it from standard input',
  }),
  useful: option(texts, {
    usage: '--useful <paths...>',
    completes: 'files',
    description: 'the files that answered it',
    repeatable: true,
  }),
})

export type FeedbackRecordInput = z.output<typeof feedbackRecordInput>

export const feedbackRecordCommand: Command<typeof feedbackRecordInput, Outcome<FeedbackData>> = {
  name: 'feedback record',
  summary: 'keep, privately, which files answered a query, for `calibrate` to learn from',
  examples: ['feedback record --query "where do sessions expire" --useful src/auth/session.ts src/clock.ts'],
  input: feedbackRecordInput,
  load: () => import('./run.js'),
}
