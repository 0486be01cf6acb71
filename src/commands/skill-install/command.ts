import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { flag, option, text } from '../shared/options.js'
import { skillPrintInput } from '../skill-print/command.js'

export interface SkillInstallData {
  /** The skill's file, from the root; absolute where it lies outside. */
  path: string
  /** False when the same text was there already. */
  written: boolean
}

export const skillInstallInput = z.object({
  ...skillPrintInput.shape,
  path: option(z.optional(text), {
    usage: '--path <dir>',
    completes: 'folders',
    description: "the folder for SKILL.md, instead of the client's own",
  }),
  force: flag('--force', 'replace a skill that differs'),
})

export type SkillInstallInput = z.output<typeof skillInstallInput>

export const skillInstallCommand: Command<typeof skillInstallInput, Outcome<SkillInstallData>> = {
  name: 'skill install',
  summary: "write the agent skill into a client's skill folder",
  examples: ['skill install --format claude'],
  input: skillInstallInput,
  load: () => import('./run.js'),
}
