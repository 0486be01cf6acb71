import * as z from 'zod/mini'
import type { Doubt } from '../../features/tests/recording/format.js'
import { USUAL_RECORDING } from '../../features/tests/recording/location.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { option, text } from '../shared/options.js'

export interface RecordData {
  file: string
  commit: string
  bytes: number
  /** How many test files the recording speaks for, and how many there are. */
  recorded: number
  total: number
  /** Why the others are left to the source: how many for each reason. */
  unvouched: Partial<Record<Doubt | 'other_runner', number>>
  commands: string[]
  exitCodes: number[]
}

export const testRecordInput = z.object({
  recording: option(z.optional(text), {
    usage: '--recording <file>',
    completes: 'files',
    description: `where to write it; by default ${USUAL_RECORDING}`,
  }),
})

export type TestRecordInput = z.output<typeof testRecordInput>

export const testRecordCommand: Command<typeof testRecordInput, Outcome<RecordData>> = {
  name: 'test record',
  summary:
    'run the suite once and note what each test file runs, so that fewer are selected; what follows -- goes to the runner',
  examples: ['test record', 'test record --recording /tmp/tests.recording -- --parallel=4'],
  input: testRecordInput,
  startsPrograms: () => true,
  load: () => import('./run.js'),
}
