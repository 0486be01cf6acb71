import * as z from 'zod/mini'
import { limitOption, option, text, wholeNumber } from './options.js'

export const suiteOption = option(text, {
  usage: '--suite <file>',
  completes: 'files',
  description: 'a JSON file of cases',
})

export const maxCasesOption = option(z.optional(wholeNumber(1, 10_000)), {
  usage: '--max-cases <n>',
  description: 'most cases to calibrate on; by default calibration.maximumCases, else 40',
})

export const missLimitOption = limitOption('most misses and most targets to list; by default 10')
