import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { SkillInstallData } from './command.js'

export const schema = outcomeSchema<SkillInstallData>(z.object({ path: z.string(), written: z.boolean() }))
