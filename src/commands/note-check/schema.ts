import * as z from 'zod/mini'
import { count, outcomeSchema, problems } from '../../output/schema.js'
import type { NoteCheckData } from './command.js'

export const schema = outcomeSchema<NoteCheckData>(z.object({ notes: count, problems }))
