import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { CompletionData } from './command.js'

export const schema = outcomeSchema<CompletionData>(z.object({ shell: z.string(), script: z.string() }))
