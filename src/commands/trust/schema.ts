import * as z from 'zod/mini'
import { outcomeSchema, strings } from '../../output/schema.js'
import type { TrustData } from './command.js'

export const schema = outcomeSchema<TrustData>(
  z.object({
    trusted: z.boolean(),
    adapters: z.array(
      z.object({ name: z.string(), command: strings, ops: strings, files: strings, changed: z.optional(strings) }),
    ),
    embeddings: z.optional(z.object({ url: z.string(), model: z.string() })),
  }),
)
