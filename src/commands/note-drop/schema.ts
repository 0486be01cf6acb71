import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import type { NoteDropData } from './command.js'

export const schema = outcomeSchema<NoteDropData>(z.object({ id: z.string(), text: z.string() }))
