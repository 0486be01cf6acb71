import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, option } from '../shared/options.js'

export interface InitData {
  written: string[]
  /** The files that were there already. */
  kept: string[]
}

export const initInput = z.object({
  ci: option(z.optional(z.enum(['github'])), {
    usage: '--ci <name>',
    description: 'github: also write a workflow that checks the map, and a copy of this build for it',
  }),
  force: flag('--force', 'replace the files that exist, and all that was written in them'),
})

export type InitInput = z.output<typeof initInput>

export const initCommand: Command<typeof initInput, Outcome<InitData>> = {
  name: 'init',
  summary: 'write a config and a map, derived from the manifests and folders',
  examples: ['init --ci github'],
  input: initInput,
  replacesConfig: ({ force }) => force === true,
  load: () => import('./run.js'),
}
