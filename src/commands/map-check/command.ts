import * as z from 'zod/mini'
import type { Problem } from '../../receipt/problems.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Command } from '../command.js'
import { flag, option } from '../options.js'

export interface MapCheckData {
  /** The map's file. */
  path: string
  /** Only warnings: with an error, the receipt is a failure that holds them all. */
  problems: Problem[]
}

export const mapCheckInput = z.object({
  strict: flag('--strict', 'count warnings as errors'),
  format: option(z._default(z.enum(['text', 'github']), 'text'), {
    usage: '--format <name>',
    description: 'text, or github for annotations',
  }),
})

export type MapCheckInput = z.output<typeof mapCheckInput>

export const mapCheckCommand: Command<typeof mapCheckInput, Outcome<MapCheckData>> = {
  name: 'map check',
  summary: 'check the map against the tree, the manifests, the markers and the imports',
  examples: ['map check --strict --format github'],
  input: mapCheckInput,
  load: () => import('./run.js'),
}
