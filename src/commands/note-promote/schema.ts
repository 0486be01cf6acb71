import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { NotePromoteData } from './command.js'

export const schema = outcomeSchema<NotePromoteData>(z.object({ id: z.string(), ref: z.string(), path: z.string() }))
