import * as z from 'zod/mini'
import { SCOPES, type RecallData } from '../../features/knowledge/recall/data.js'
import { count, discoverySchema, optionalString } from '../../output/schema.js'
import { hits, noteLine } from '../shared/schemas.js'

const note = z.object({
  ...noteLine,
  path: z.string(),
  date: optionalString,
  confidence: z.number(),
  text: z.string(),
  truncated: z.optional(z.literal(true)),
})

export const schema = discoverySchema<RecallData>(
  z.object({
    scope: z.enum(SCOPES),
    rankedBy: z.optional(z.enum(['words', 'meaning'])),
    notes: z.array(note),
    hits,
    omitted: count,
  }),
)
