import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { InstructionsData } from './command.js'

export const schema = outcomeSchema<InstructionsData>(z.object({ text: z.string() }))
