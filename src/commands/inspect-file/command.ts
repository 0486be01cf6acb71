import * as z from 'zod/mini'
import type { FileData } from '../../features/inspect/file-report.js'
import type { Discovery } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { limitOption, option, savingsOptions, text } from '../shared/options.js'

export const inspectFileInput = z.object({
  path: option(text, { usage: '<path>', completes: 'files', description: 'a file' }),
  limit: limitOption('most entries in each list, and four times as many in the outline; by default up to 20'),
  ...savingsOptions,
})

export type InspectFileInput = z.output<typeof inspectFileInput>

export const inspectFileCommand: Command<typeof inspectFileInput, Discovery<FileData>> = {
  name: 'inspect file',
  summary: "a file's domain, workspace, markers, outline, imports, importers and tests",
  examples: ['inspect file src/auth/session.ts'],
  input: inspectFileInput,
  load: () => import('./run.js'),
}
