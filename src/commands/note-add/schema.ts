import * as z from 'zod/mini'
import { outcomeSchema } from '../../output/schema.js'
import { noteLine } from '../shared/schemas.js'
import type { NoteAddData } from './command.js'

export const schema = outcomeSchema<NoteAddData>(z.object({ ...noteLine, path: z.string(), promote: z.string() }))
