import * as z from 'zod/mini'
import type { AbData } from '../../features/evaluation/ab.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'

const side = { tokens: count, paths: strings, pathRecall: z.optional(z.number()) }

export const schema = outcomeSchema<AbData>(
  z.object({
    basis: z.literal('modelled'),
    revision: z.nullable(z.string()),
    dirty: z.boolean(),
    pack: z.object(side),
    baseline: z.object({
      kind: z.enum(['exact-search', 'oracle-assisted']),
      ...side,
      matches: count,
      searchTokens: count,
      fileTokens: count,
    }),
    savedTokens: z.int(),
    savedShare: z.nullable(z.number()),
  }),
)
