import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { TrustData } from './command.js'

export const schema = outcomeSchema<TrustData>(
  z.object({
    trusted: z.boolean(),
    adapters: z.array(z.object({ name: z.string(), command: z.array(z.string()), ops: z.array(z.string()) })),
    embeddings: z.optional(z.object({ url: z.string(), model: z.string() })),
  }),
)
