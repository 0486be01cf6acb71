import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { InstructionsData } from './command.js'

export const schema = outcomeSchema<InstructionsData>(z.object({ text: z.string() }))
