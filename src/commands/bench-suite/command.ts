import * as z from 'zod/mini'
import type { SuiteData } from '../../features/evaluation/suite/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { missLimitOption, suiteOption } from '../shared/evidence-options.js'

export const benchSuiteInput = z.object({ suite: suiteOption, limit: missLimitOption })

export type BenchSuiteInput = z.output<typeof benchSuiteInput>

export const benchSuiteCommand: Command<typeof benchSuiteInput, Outcome<SuiteData>> = {
  name: 'bench suite',
  summary: 'run all five strategies on the cases of a suite',
  examples: ['bench suite --suite suite.json'],
  input: benchSuiteInput,
  load: () => import('./run.js'),
}
