import * as z from 'zod/mini'
import { NOTE_KINDS, NOTE_VERSION } from './note.js'

const text = z.string().check(z.minLength(1))
const texts = z.optional(z.union([text, z.array(text)]))

export const frontMatterSchema = z.strictObject({
  version: z.optional(z.literal(NOTE_VERSION)),
  id: text.check(z.maxLength(200)),
  kind: z.enum(NOTE_KINDS),
  title: text,
  status: z.optional(text),
  date: z.optional(text),
  tags: texts,
  paths: texts,
  confidence: z.optional(z.number().check(z.minimum(0), z.maximum(1))),
  supersedes: texts,
})

export type FrontMatter = z.infer<typeof frontMatterSchema>
