import * as z from 'zod/mini'
import { count, outcomeSchema } from '../../receipt/schema.js'
import { noteLine } from '../knowledge-schemas.js'
import type { NoteListData } from './command.js'

const note = z.object({
  ...noteLine,
  source: z.enum(['inbox', 'note', 'adr']),
  path: z.string(),
  active: z.boolean(),
  date: z.optional(z.string()),
  tags: z.array(z.string()),
  paths: z.array(z.string()),
  confidence: z.number(),
  supersededBy: z.optional(z.string()),
})

export const schema = outcomeSchema<NoteListData>(z.object({ notes: z.array(note), omitted: count }))
