import * as z from 'zod/mini'
import { NOTE_KINDS } from '../knowledge/notes/note.js'
import { HIT_SOURCES } from '../knowledge/recall/data.js'
import { optionalString } from '../receipt/schema.js'

export const noteLine = {
  id: z.string(),
  ref: z.string(),
  kind: z.enum(NOTE_KINDS),
  title: z.string(),
  status: z.string(),
}

export const hits = z.array(
  z.object({
    source: z.enum(HIT_SOURCES),
    ref: z.string(),
    title: z.string(),
    summary: optionalString,
    adapter: optionalString,
  }),
)
