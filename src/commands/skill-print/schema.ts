import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { SkillPrintData } from './command.js'

export const schema = outcomeSchema<SkillPrintData>(z.object({ path: z.optional(z.string()), text: z.string() }))
