import type { Problem } from '../../output/problems.js'
import type { Outcome } from '../../output/receipt.js'
import { checkInput } from '../shared/check-options.js'
import type { Command } from '../shared/command.js'

export interface MapCheckData {
  /** The map's file. */
  path: string
  /** Only warnings: with an error, the receipt is a failure that holds them all. */
  problems: Problem[]
}

export const mapCheckCommand: Command<typeof checkInput, Outcome<MapCheckData>> = {
  name: 'map check',
  summary: 'check the map against the tree, the manifests, the markers and the imports',
  examples: ['map check --strict --format github'],
  input: checkInput,
  load: () => import('./run.js'),
}
