import * as z from 'zod/mini'
import type { TestsData } from '../../features/impact/data.js'
import type { Discovery } from '../../output/receipt.js'
import { changeOptions } from '../shared/change-options.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, savingsOptions, wholeNumber } from '../shared/options.js'

export const testAffectedInput = z.object({
  ...changeOptions,
  run: flag(
    '--run',
    'run the commands, and exit 0 only if the tests ran and passed; what follows -- goes to the runner',
  ),
  top: option(z.optional(wholeNumber(1, 100_000)), {
    usage: '--top <n>',
    description: 'keep only the n likeliest tests; the result is incomplete',
  }),
  summary: flag('--summary', 'only the scope, the counts and the commands'),
  limit: limitOption('most tests to show, never to run; by default up to 20'),
  format: option(z._default(z.enum(['text', 'paths']), 'text'), {
    usage: '--format <name>',
    description: 'text, or paths for every selected test, one a line',
  }),
  ...savingsOptions,
})

export type TestAffectedInput = z.output<typeof testAffectedInput>

export const testAffectedCommand: Command<typeof testAffectedInput, Discovery<TestsData>> = {
  name: 'test affected',
  summary: 'the tests that a change may break, the likeliest first, and the commands that run them',
  examples: ['test affected', 'test affected --base main --run', 'test affected src/cart.ts --top 5 --run -- --bail=1'],
  input: testAffectedInput,
  tool: {
    description:
      'The tests for a change, likeliest first, and commands that run them; by default the uncommitted change. Prefer it to grep for tests.',
    lists: { paths: '', base: '', top: '' },
  },
  printsAFile: ({ format }) => format === 'paths',
  load: () => import('./run.js'),
}
