import * as z from 'zod/mini'
import type { FalsifyData } from '../../features/evaluation/falsify/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { maxCasesOption, suiteOption } from '../shared/evidence-options.js'
import { flag } from '../shared/options.js'

export const benchFalsifyInput = z.object({
  suite: suiteOption,
  maxCases: maxCasesOption,
  recordEvidence: flag('--record-evidence', 'also write the result, without any id, to the artifact folder'),
})

export type BenchFalsifyInput = z.output<typeof benchFalsifyInput>

export const benchFalsifyCommand: Command<typeof benchFalsifyInput, Outcome<FalsifyData>> = {
  name: 'bench falsify',
  summary: 'try to show that calibration does not help, against fixed gating and a placebo',
  examples: ['bench falsify --suite suite.json --record-evidence'],
  input: benchFalsifyInput,
  load: () => import('./run.js'),
}
