import * as z from 'zod/mini'
import type { TraceData } from '../../features/references/data.js'
import { count, discoverySchema, optionalString } from '../../output/schema.js'
import { symbolPlace } from '../shared/schemas.js'

const steps = z.array(
  z.extend(symbolPlace, { text: z.string(), certainty: z.optional(z.literal('possible')), via: optionalString }),
)

export const schema = discoverySchema<TraceData>(
  z.object({
    steps,
    omitted: count,
    searched: count,
    nearest: z.optional(steps),
    untold: z.optional(count),
    incomplete: z.optional(z.literal(true)),
  }),
)
