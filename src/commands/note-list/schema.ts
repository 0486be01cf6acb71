import * as z from 'zod/mini'
import { count, optionalString, outcomeSchema, strings } from '../../output/schema.js'
import { noteLine } from '../shared/schemas.js'
import type { NoteListData } from './command.js'

const note = z.object({
  ...noteLine,
  source: z.enum(['inbox', 'note', 'adr']),
  path: z.string(),
  active: z.boolean(),
  date: optionalString,
  tags: strings,
  paths: strings,
  confidence: z.number(),
  supersededBy: optionalString,
})

export const schema = outcomeSchema<NoteListData>(z.object({ notes: z.array(note), omitted: count }))
