import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { SkillInstallData } from './command.js'

export const schema = outcomeSchema<SkillInstallData>(z.object({ path: z.string(), written: z.boolean() }))
