import * as z from 'zod/mini'
import type { MapSyncData } from '../../features/map/sync/sync.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag } from '../shared/options.js'

export type { MapSyncData }

export const mapSyncInput = z.object({ dryRun: flag('--dry-run', 'show the changes and write nothing') })

export type MapSyncInput = z.output<typeof mapSyncInput>

export const mapSyncCommand: Command<typeof mapSyncInput, Outcome<MapSyncData>> = {
  name: 'map sync',
  summary: 'add, move and remove workspaces, edges and paths to match the tree; authored text stays',
  examples: [],
  input: mapSyncInput,
  load: () => import('./run.js'),
}
