import * as z from 'zod/mini'
import { USUAL_BUDGET } from '../../features/context/data.js'
import type { AbData } from '../../features/evaluation/ab.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, option, text, texts, wholeNumber } from '../shared/options.js'

export const benchAbInput = z.object({
  query: option(text, {
    usage: '<query...>',
    piped: 'task',
    description: 'what both sides look for; - reads it from standard input',
  }),
  budget: option(z._default(wholeNumber(1, 1_000_000), USUAL_BUDGET), {
    usage: '--budget <tokens>',
    description: "the pack's budget",
  }),
  baselineFiles: option(z._default(wholeNumber(1, 100), 3), {
    usage: '--baseline-files <n>',
    description: 'how many of its matches the baseline reads in full',
  }),
  expect: option(z.optional(texts), {
    usage: '--expect <paths...>',
    completes: 'files',
    description: 'the right files; the baseline then reads those, and is labelled oracle-assisted',
    repeatable: true,
  }),
  allowDirty: flag('--allow-dirty', 'measure a tree with uncommitted changes'),
})

export type BenchAbInput = z.output<typeof benchAbInput>

export const benchAbCommand: Command<typeof benchAbInput, Outcome<AbData>> = {
  name: 'bench ab',
  summary: 'compare the pack for one query with an exact search and whole files',
  examples: ['bench ab refreshSession', 'bench ab "where do sessions expire" --expect src/auth/session.ts'],
  input: benchAbInput,
  load: () => import('./run.js'),
}
