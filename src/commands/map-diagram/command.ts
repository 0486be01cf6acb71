import * as z from 'zod/mini'
import type { Diagram } from '../../features/map/model/diagram.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, option, texts, wholeNumber } from '../shared/options.js'

export const mapDiagramInput = z.object({
  domain: option(z.optional(texts), {
    usage: '--domain <id>',
    description: 'only this domain and its neighbours; repeatable',
    repeatable: true,
  }),
  workspaces: flag('--workspaces', 'draw workspaces instead of domains'),
  limit: option(z.optional(wholeNumber(1, 200)), {
    usage: '--limit <n>',
    description: 'most nodes, at most 200; by default up to 40',
  }),
})

export type MapDiagramInput = z.output<typeof mapDiagramInput>

export const mapDiagramCommand: Command<typeof mapDiagramInput, Outcome<Diagram>> = {
  name: 'map diagram',
  summary: 'draw the domains and their dependencies as Mermaid',
  examples: ['map diagram > map.mmd', 'map diagram --domain billing --workspaces'],
  input: mapDiagramInput,
  printsAFile: () => true,
  load: () => import('./run.js'),
}
