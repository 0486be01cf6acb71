import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag } from '../shared/options.js'

export interface CacheCleanData {
  /** The files and folders that are gone. */
  removed: string[]
  /** Whether an index is still there. */
  indexKept: boolean
}

export const cacheCleanInput = z.object({
  all: flag('--all', 'remove the index too'),
})

export type CacheCleanInput = z.output<typeof cacheCleanInput>

export const cacheCleanCommand: Command<typeof cacheCleanInput, Outcome<CacheCleanData>> = {
  name: 'cache clean',
  summary: 'remove cached results; never feedback or notes',
  examples: [],
  input: cacheCleanInput,
  load: () => import('./run.js'),
}
