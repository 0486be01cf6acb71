import * as z from 'zod/mini'
import { count, outcomeSchema, strings } from '../../output/schema.js'
import { LEFT_OUT_REASONS } from '../../repo/files/listing.js'
import type { IndexData } from './command.js'

export const schema = outcomeSchema<IndexData>(
  z.object({
    files: count,
    read: count,
    commits: count,
    bytes: count,
    location: z.nullable(z.string()),
    leftOut: z.array(z.object({ reason: z.enum(LEFT_OUT_REASONS), count, paths: strings })),
  }),
)
