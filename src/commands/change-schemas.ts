import * as z from 'zod/mini'
import { PASSED_OVER } from '../change/data.js'
import { count, strings } from '../receipt/schema.js'

export const changeFields = {
  changed: strings,
  passedOver: z.array(z.object({ path: z.string(), reason: z.enum(PASSED_OVER) })),
  omitted: count,
}

export const reasonedPath = { path: z.string(), reason: z.string() }
