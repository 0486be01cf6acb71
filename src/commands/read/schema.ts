import * as z from 'zod/mini'
import type { ReadData } from '../../read/reading.js'
import { lineNumber, outcomeSchema } from '../../receipt/schema.js'

export const readData = z.object({
  kind: z.enum(['file', 'commit', 'note', 'adapter']),
  form: z.enum(['summary', 'source', 'outline', 'stat', 'diff', 'text']),
  path: z.optional(z.string()),
  sha: z.optional(z.string()),
  ranges: z.optional(z.array(z.object({ start: lineNumber, end: lineNumber, symbol: z.optional(z.string()) }))),
  text: z.string(),
  truncated: z.boolean(),
  more: z.optional(z.string()),
})

export const schema = outcomeSchema<ReadData>(readData)
