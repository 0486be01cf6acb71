import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { ServeData } from './command.js'

export const schema = outcomeSchema<ServeData>(
  z.object({ url: z.string(), repos: z.array(z.object({ id: z.string(), root: z.string() })) }),
)
