import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { CacheCleanData } from './command.js'

export const schema = outcomeSchema<CacheCleanData>(z.object({ removed: z.array(z.string()), indexKept: z.boolean() }))
