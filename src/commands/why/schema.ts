import * as z from 'zod/mini'
import { NOTE_REASONS, type WhyData } from '../../features/knowledge/why/data.js'
import { count, discoverySchema, lineNumber, optionalString } from '../../output/schema.js'
import { hits, noteLine } from '../shared/schemas.js'

const commit = z.object({
  sha: z.string(),
  ref: z.string(),
  date: z.string(),
  author: z.string(),
  subject: z.string(),
  body: optionalString,
  lines: z.optional(count),
  first: z.optional(z.literal(true)),
})

export const schema = discoverySchema<WhyData>(
  z.object({
    about: z.enum(['lines', 'file', 'folder', 'topic']),
    path: optionalString,
    ranges: z.optional(z.array(z.object({ start: lineNumber, end: lineNumber }))),
    notes: z.array(z.object({ ...noteLine, summary: z.string(), reason: z.enum(NOTE_REASONS) })),
    commits: z.array(commit),
    hits,
    ignoredCommits: z.optional(count),
    omitted: count,
  }),
)
