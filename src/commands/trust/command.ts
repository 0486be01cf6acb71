import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag } from '../shared/options.js'

export interface TrustData {
  /** Whether the config is trusted after this call. */
  trusted: boolean
  /** What the trust lets run. */
  adapters: {
    name: string
    command: string[]
    ops: string[]
    /** The repository's files that the adapter runs. */
    files: string[]
    /** Those that changed since the config was trusted, which keeps it off. Absent when none. */
    changed?: string[]
  }[]
  /** The server that the trust lets notes and tasks go to. */
  embeddings?: { url: string; model: string }
}

export const trustInput = z.object({
  show: flag('--show', 'only say what would be trusted, and whether it is'),
  revoke: flag('--revoke', 'withdraw the trust'),
})

export type TrustInput = z.output<typeof trustInput>

export const trustCommand: Command<typeof trustInput, Outcome<TrustData>> = {
  name: 'trust',
  summary: "let the adapters and the embeddings server be used, until the config or an adapter's files change",
  examples: ['trust --show', 'trust'],
  input: trustInput,
  replacesConfig: ({ revoke }) => revoke === true,
  load: () => import('./run.js'),
}
