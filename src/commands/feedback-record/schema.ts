import * as z from 'zod/mini'
import { count, outcomeSchema } from '../../output/schema.js'
import type { FeedbackData } from './command.js'

export const schema = outcomeSchema<FeedbackData>(z.object({ file: z.string(), useful: count, entries: count }))
