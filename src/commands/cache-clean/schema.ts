import * as z from 'zod/mini'
import { outcomeSchema, strings } from '../../output/schema.js'
import type { CacheCleanData } from './command.js'

export const schema = outcomeSchema<CacheCleanData>(z.object({ removed: strings, indexKept: z.boolean() }))
