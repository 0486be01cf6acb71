import * as z from 'zod/mini'
import type { OrientData } from '../../explore/orientation.js'
import type { Discovery } from '../../receipt/receipt.js'
import type { Command } from '../command.js'
import { flag, MOST_BUDGET, option, wholeNumber } from '../options.js'

export const orientInput = z.object({
  summary: flag('--summary', 'only the ids of the domains, the profiles, the capabilities and what to run next'),
  budget: option(z.optional(wholeNumber(1, MOST_BUDGET)), {
    usage: '--budget <tokens>',
    description: 'a ceiling on everything printed; under 1500, or 400 with --summary',
  }),
})

export type OrientInput = z.output<typeof orientInput>

export const orientCommand: Command<typeof orientInput, Discovery<OrientData>> = {
  name: 'orient',
  summary: 'the first call: what the parts of this repository are, its stack and its commands',
  examples: [],
  input: orientInput,
  load: () => import('./run.js'),
}
