import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { LeftOutReason } from '../../repo/files/listing.js'
import type { Command } from '../shared/command.js'

export interface IndexData {
  /** How many files can be found, and how many this call had to read. */
  files: number
  read: number
  commits: number
  bytes: number
  /** The folder that holds the index, root-relative if it is inside. Null when each call builds it in memory. */
  location: string | null
  /** Each reason lists its first paths. */
  leftOut: { reason: LeftOutReason; count: number; paths: string[] }[]
}

const input = z.object({})

export const indexCommand: Command<typeof input, Outcome<IndexData>> = {
  name: 'index',
  summary: 'build the index ahead of time, and report what is left out and why',
  examples: [],
  input,
  load: () => import('./run.js'),
}
