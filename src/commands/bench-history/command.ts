import * as z from 'zod/mini'
import type { HistoryData } from '../../features/evaluation/suite/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { missLimitOption } from '../shared/evidence-options.js'
import { option, text, wholeNumber } from '../shared/options.js'

export const benchHistoryInput = z.object({
  commits: option(z._default(wholeNumber(1, 10_000), 50), {
    usage: '--commits <n>',
    description: 'how many recent commits become cases',
  }),
  saveSuite: option(z.optional(text), {
    usage: '--save-suite <file>',
    completes: 'files',
    description: 'also write the cases to a new file, for `bench suite` and `bench falsify`',
  }),
  limit: missLimitOption,
})

export type BenchHistoryInput = z.output<typeof benchHistoryInput>

export const benchHistoryCommand: Command<typeof benchHistoryInput, Outcome<HistoryData>> = {
  name: 'bench history',
  summary: "learn whether this tool helps here: look for each recent commit's files, by its subject, at its parent",
  examples: ['bench history', 'bench history --commits 100 --save-suite .repo-context/suite.json'],
  input: benchHistoryInput,
  load: () => import('./run.js'),
}
