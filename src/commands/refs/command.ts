import * as z from 'zod/mini'
import type { RefsData } from '../../features/references/data.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import {
  flag,
  limitOption,
  option,
  savingsOptions,
  searchOptions,
  symbolOption,
  wholeNumber,
} from '../shared/options.js'

export const refsInput = z.object({
  symbol: symbolOption('<symbol>', 'name, Class.method, path#symbol or path:line'),
  callees: flag('--callees', 'what it calls, in place of what uses it'),
  depth: option(z._default(wholeNumber(1, 100), 1), {
    usage: '--depth <n>',
    description: 'go on to the callers of the callers, or the callees of the callees, up to this many steps',
  }),
  limit: limitOption('most references; by default as many as fit the budget'),
  ...searchOptions(2000),
  ...savingsOptions,
})

export type RefsInput = z.output<typeof refsInput>

export const refsCommand: Command<typeof refsInput, Discovery<RefsData>> = {
  name: 'refs',
  summary: 'who calls, imports, extends or overrides a symbol, or what it calls',
  examples: ['refs Session.refresh', 'refs src/auth/session.ts:42 --depth 2', 'refs checkout --callees'],
  input: refsInput,
  tool: {
    description:
      'Who calls, imports or overrides a symbol. Unlike grep, it tells apart symbols of one name. Use before a rename.',
    lists: { symbol: 'name, Class.method, path#symbol or path:line', callees: '', depth: '', in: '', budget: '' },
  },
  load: () => import('./run.js'),
}
