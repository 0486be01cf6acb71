import * as z from 'zod/mini'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'

export interface InstructionsData {
  /** The instructions, as Markdown. */
  text: string
}

const input = z.object({})

export const agentInstructionsCommand: Command<typeof input, Outcome<InstructionsData>> = {
  name: 'agent instructions',
  summary: 'print the workflow for a coding agent: which command answers which question',
  examples: [],
  input,
  printsAFile: () => true,
  load: () => import('./run.js'),
}
