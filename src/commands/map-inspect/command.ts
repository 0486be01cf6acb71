import * as z from 'zod/mini'
import type { DomainData } from '../../features/map/reports/domain-report.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { limitOption, option, text } from '../shared/options.js'

export const mapInspectInput = z.object({
  domain: option(text, { usage: '<domain>', description: 'its id, an alias, one of its workspaces or its folder' }),
  limit: limitOption('most entries in each list; by default up to 40'),
})

export type MapInspectInput = z.output<typeof mapInspectInput>

export const mapInspectCommand: Command<typeof mapInspectInput, Outcome<DomainData>> = {
  name: 'map inspect',
  summary: "a domain's boundaries, workspaces, landmarks, markers, flows, dependencies and test commands",
  examples: ['map inspect billing'],
  input: mapInspectInput,
  load: () => import('./run.js'),
}
