import * as z from 'zod/mini'
import type { Problem } from '../../receipt/problems.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Change } from '../../upkeep/draft.js'
import type { Command } from '../command.js'
import { flag } from '../options.js'

export interface MapSyncData {
  /** The map's file. */
  path: string
  changes: Change[]
  /** False with `--dry-run`, and when there is no change. */
  written: boolean
  /** What `map check` still finds after the changes. */
  problems: Problem[]
}

export const mapSyncInput = z.object({ dryRun: flag('--dry-run', 'show the changes and write nothing') })

export type MapSyncInput = z.output<typeof mapSyncInput>

export const mapSyncCommand: Command<typeof mapSyncInput, Outcome<MapSyncData>> = {
  name: 'map sync',
  summary: 'add, move and remove workspaces, edges and paths to match the tree; authored text stays',
  examples: [],
  input: mapSyncInput,
  load: () => import('./run.js'),
}
