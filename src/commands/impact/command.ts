import * as z from 'zod/mini'
import type { ImpactData } from '../../features/impact/data.js'
import type { Discovery } from '../../output/receipt.js'
import { changeOptions } from '../shared/change-options.js'
import type { Command } from '../shared/command.js'
import { flag, limitOption, option, savingsOptions, wholeNumber } from '../shared/options.js'

export const impactInput = z.object({
  ...changeOptions,
  depth: option(z.optional(wholeNumber(1, 1000)), {
    usage: '--depth <n>',
    description: 'list only files within this many steps of the change',
  }),
  summary: flag('--summary', 'only what changed, and the workspaces and domains that it affects'),
  limit: limitOption('most files, and four times as many entries in the other lists; by default up to 25'),
  format: option(z._default(z.enum(['text', 'mermaid', 'markdown']), 'text'), {
    usage: '--format <name>',
    description: 'text, mermaid, or markdown with the diagram',
  }),
  ...savingsOptions,
})

export type ImpactInput = z.output<typeof impactInput>

export const impactCommand: Command<typeof impactInput, Discovery<ImpactData>> = {
  name: 'impact',
  summary: 'the workspaces and files that a change affects, and what usually changes with it',
  examples: [
    'impact',
    'impact src/cart.ts --depth 1',
    "impact 'src/cart/price.ts#applyDiscount'",
    'impact --base main --format mermaid',
  ],
  input: impactInput,
  tool: {
    description:
      'The workspaces and files that a change affects; by default the uncommitted one. Unlike grep, it follows imports.',
    lists: { paths: 'or path#symbol', base: 'all since this branch', limit: '' },
  },
  printsAFile: ({ format }) => format !== 'text',
  load: () => import('./run.js'),
}
