import * as z from 'zod/mini'
import type { SelectionBenchData } from '../../features/evaluation/selection/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { limitOption, option, text, wholeNumber } from '../shared/options.js'

export const benchTestsInput = z.object({
  commits: option(z._default(wholeNumber(1, 10_000), 20), {
    usage: '--commits <n>',
    description: 'how many recent commits are replayed',
  }),
  recording: option(z.optional(text), {
    usage: '--recording <file>',
    completes: 'files',
    description: 'select with this recording; by default the one that `test affected` would use',
  }),
  limit: limitOption('most commits to list; by default 20'),
})

export type BenchTestsInput = z.output<typeof benchTestsInput>

export const benchTestsCommand: Command<typeof benchTestsInput, Outcome<SelectionBenchData>> = {
  name: 'bench tests',
  summary: 'learn what `test affected` saves here: select the tests for each recent commit, and run none',
  examples: ['bench tests', 'bench tests --commits 100'],
  input: benchTestsInput,
  load: () => import('./run.js'),
}
