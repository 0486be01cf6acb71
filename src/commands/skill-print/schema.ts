import * as z from 'zod/mini'
import { optionalString, outcomeSchema } from '../../output/schema.js'
import type { SkillPrintData } from './command.js'

export const schema = outcomeSchema<SkillPrintData>(z.object({ path: optionalString, text: z.string() }))
