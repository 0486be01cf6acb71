import * as z from 'zod/mini'
import { CASE_KINDS } from '../shared/cases.js'

/** Below this, not even the envelope of an answer is sure to fit. */
const LEAST_BUDGET = 200

const text = z.string().check(z.minLength(1))
const paths = z.optional(z.array(text))

const oneCase = z.strictObject({
  id: text,
  kind: z.enum(CASE_KINDS),
  query: text,
  budget: z.optional(z.int().check(z.minimum(LEAST_BUDGET), z.maximum(1_000_000))),
  expectedPaths: paths,
  expectedTests: paths,
  forbiddenPaths: paths,
  commit: z.optional(text),
})

export const suiteSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.literal(1),
  targets: z
    .array(z.strictObject({ id: text, root: text, cases: z.array(oneCase).check(z.minLength(1)) }))
    .check(z.minLength(1)),
})

export type WrittenSuite = z.infer<typeof suiteSchema>
export type WrittenTarget = WrittenSuite['targets'][number]
export type WrittenCase = z.infer<typeof oneCase>
