import * as z from 'zod/mini'
import type { RefsData } from '../../features/references/data.js'
import { count, discoverySchema } from '../../output/schema.js'
import { reference, symbolPlace } from '../shared/schemas.js'

export const schema = discoverySchema<RefsData>(
  z.object({
    definitions: z.array(symbolPlace),
    unrelated: z.optional(count),
    overridden: z.optional(z.array(symbolPlace)),
    references: z.array(reference),
    total: count,
    resolved: count,
    omitted: count,
    omittedDefinitions: count,
    unfollowed: z.optional(count),
    untold: z.optional(count),
    unparsed: z.optional(count),
    unresolvedLanguages: z.optional(z.array(z.string())),
    skipped: z.optional(count),
    skippedBinary: z.optional(count),
    beyondLimit: z.optional(count),
  }),
)
