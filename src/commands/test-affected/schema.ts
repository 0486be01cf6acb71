import * as z from 'zod/mini'
import { SCOPES, TEST_OUTCOMES, type TestsData } from '../../features/impact/data.js'
import { count, discoverySchema, strings } from '../../output/schema.js'
import { changeFields, reasonedPath } from '../shared/schemas.js'

const outcome = z.enum(TEST_OUTCOMES)

const data = z.object({
  scope: z.enum(SCOPES),
  selected: count,
  total: count,
  tests: z.array(z.object({ ...reasonedPath, outcome: z.optional(outcome) })),
  commands: strings,
  jobs: z.array(z.object({ command: z.string(), folder: z.string(), runner: z.string(), tests: strings })),
  widened: z.array(z.object({ ...reasonedPath, to: z.nullable(z.string()) })),
  recording: z.optional(z.object({ file: z.string(), commit: z.string(), unvouched: z.array(z.object(reasonedPath)) })),
  shard: z.optional(z.object({ number: count, of: count })),
  markdown: z.optional(z.string()),
  incomplete: z.optional(z.literal(true)),
  exitCodes: z.optional(z.array(count)),
  outcomes: z.optional(z.record(outcome, count)),
  ...changeFields,
})

export const schema = discoverySchema<TestsData>(data)

/** A run that left a test out fails, and still says what it ran. */
export const dataOnFailure = z.partial(data)
