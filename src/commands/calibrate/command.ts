import * as z from 'zod/mini'
import type { CalibrateData } from '../../features/evaluation/calibration/data.js'
import type { Outcome } from '../../output/receipt.js'
import type { Command } from '../shared/command.js'
import { maxCasesOption } from '../shared/evidence-options.js'
import { flag, option } from '../shared/options.js'

export const calibrateInput = z.object({
  maxCases: maxCasesOption,
  ifStale: flag('--if-stale', 'do nothing while the last result is fresh'),
  maxAgeHours: option(z.optional(z.number().check(z.nonnegative())), {
    usage: '--max-age-hours <hours>',
    description: 'how long a result stays fresh; by default calibration.maximumAgeHours, else 24',
  }),
})

export type CalibrateInput = z.output<typeof calibrateInput>

export const calibrateCommand: Command<typeof calibrateInput, Outcome<CalibrateData>> = {
  name: 'calibrate',
  summary: 'fit the ranking to this repository, and adopt the result only if it holds on later cases',
  examples: ['calibrate', 'calibrate --if-stale'],
  input: calibrateInput,
  load: () => import('./run.js'),
}
