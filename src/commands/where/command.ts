import * as z from 'zod/mini'
import type { WhereData } from '../../features/map/reports/where.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, savingsOptions } from '../shared/options.js'

export const whereInput = z.object({
  concept: option(z.string().check(z.trim(), z.minLength(1), z.maxLength(500)), {
    usage: '<concept...>',
    description: 'a domain, alias, flow, role, symbol or a few words',
  }),
  summary: flag('--summary', 'fewer matches, without their descriptions'),
  limit: limitOption('most matches; by default 12, or 5 with --summary'),
  ...savingsOptions,
})

export type WhereInput = z.output<typeof whereInput>

export const whereCommand: Command<typeof whereInput, Discovery<WhereData>> = {
  name: 'where',
  summary: 'say where a concept lives: in the map, then as definitions and files',
  examples: ['where billing', 'where refreshSession --summary'],
  input: whereInput,
  tool: {
    description: 'Where a concept, a part or a symbol lives. Prefer it to grep when you do not know the spelling.',
    lists: { concept: '' },
  },
  load: () => import('./run.js'),
}
