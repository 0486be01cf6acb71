import * as z from 'zod/mini'
import type { TraceData } from '../../features/references/data.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { savingsOptions, searchOptions, symbolOption } from '../shared/options.js'

const { budget, tokenizer } = searchOptions(1200)

export const traceInput = z.object({
  from: symbolOption('<from>', 'where the calls start: name, Class.method, path#symbol or path:line'),
  to: symbolOption('<to>', 'where they end, in the same forms'),
  budget,
  tokenizer,
  ...savingsOptions,
})

export type TraceInput = z.output<typeof traceInput>

export const traceCommand: Command<typeof traceInput, Discovery<TraceData>> = {
  name: 'trace',
  summary: 'the shortest chain of calls from one symbol to another',
  examples: ['trace checkout applyDiscount', "trace 'src/auth/session.ts#refreshSession' currentTime"],
  input: traceInput,
  tool: {
    description: 'The shortest chain of calls from one symbol to another, which grep cannot follow.',
    lists: { from: '', to: '' },
  },
  load: () => import('./run.js'),
}
