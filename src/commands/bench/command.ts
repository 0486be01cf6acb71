import * as z from 'zod/mini'
import { TIMERS, type BenchData } from '../../features/evaluation/timing/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, option, wholeNumber } from '../shared/options.js'

export const benchInput = z.object({
  runs: option(z._default(wholeNumber(1, 1000), 10), {
    usage: '--runs <n>',
    description: 'timed runs of each scenario',
  }),
  timer: option(z.optional(z.enum(TIMERS)), {
    usage: '--timer <name>',
    description: 'hyperfine or built-in; by default hyperfine where it is on PATH',
  }),
  saveBaseline: flag('--save-baseline', 'keep these times, for later runs to compare with'),
})

export type BenchInput = z.output<typeof benchInput>

export const benchCommand: Command<typeof benchInput, Outcome<BenchData>> = {
  name: 'bench',
  summary: 'time the scenarios, and compare with the saved baseline',
  examples: ['bench --runs 3 --save-baseline', 'bench history'],
  input: benchInput,
  load: () => import('./run.js'),
}
