import * as z from 'zod/mini'
import type { TestsData } from '../../features/impact/data.js'
import { USUAL_RECORDING } from '../../features/tests/recording/location.js'
import type { Discovery } from '../../output/receipt.js'
import { changeOptions } from '../shared/change-options.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, savingsOptions, text, wholeNumber } from '../shared/options.js'

export const testAffectedInput = z.object({
  ...changeOptions,
  run: flag(
    '--run',
    'run the commands, and exit 0 only if the tests ran and passed; what follows -- goes to the runner',
  ),
  top: option(
    z.optional(
      z.union([wholeNumber(1, 100_000), z.string().check(z.regex(/^(?:100|[1-9]\d?(?:\.\d+)?|0\.0*[1-9]\d*)%$/))]),
    ),
    {
      usage: '--top <n>',
      description: 'keep only the n likeliest tests, or a share of the selected such as 20%; the result is incomplete',
    },
  ),
  shard: option(z.optional(text), {
    usage: '--shard <k/n>',
    description: 'only the kth of n equal parts of the selection, such as 2/4',
  }),
  recording: option(z.optional(text), {
    usage: '--recording <file>',
    completes: 'files',
    description: `what \`test record\` wrote; by default ${USUAL_RECORDING}, if it is there`,
  }),
  summary: flag('--summary', 'only the scope, the counts and the commands'),
  limit: limitOption('most tests to show, never to run; by default up to 20'),
  format: option(z._default(z.enum(['text', 'paths', 'markdown']), 'text'), {
    usage: '--format <name>',
    description: 'text, markdown, or paths for every selected test, one a line',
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
  printsAFile: ({ format }) => format !== 'text',
  startsPrograms: ({ run }) => run === true,
  load: () => import('./run.js'),
}
