import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import type { NoteDropData } from './command.js'

export const schema = outcomeSchema<NoteDropData>(z.object({ id: z.string(), text: z.string() }))
