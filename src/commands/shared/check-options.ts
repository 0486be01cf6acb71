import * as z from 'zod/mini'
import { flag, option } from './options.js'

export const checkInput = z.object({
  strict: flag('--strict', 'count warnings as errors'),
  format: option(z._default(z.enum(['text', 'github']), 'text'), {
    usage: '--format <name>',
    description: 'text, or github for annotations',
  }),
})

export type CheckInput = z.output<typeof checkInput>
