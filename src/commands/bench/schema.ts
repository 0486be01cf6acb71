import * as z from 'zod/mini'
import { times } from '../../features/evaluation/timing/baseline.js'
import { TIMERS, type BenchData } from '../../features/evaluation/timing/data.js'
import { count, optionalString, outcomeSchema, strings } from '../../output/schema.js'

const scenario = z.object({
  id: z.string(),
  args: strings,
  milliseconds: times,
  timesNode: z.number(),
  tokens: count,
  baseline: z.optional(
    z.object({ median: z.number(), change: z.number(), verdict: z.enum(['slower', 'faster', 'same']) }),
  ),
})

export const schema = outcomeSchema<BenchData>(
  z.object({
    timer: z.enum(TIMERS),
    runs: count,
    nodeStart: times,
    scenarios: z.array(scenario),
    baseline: z.nullable(z.object({ path: z.string(), recordedAt: z.string() })),
    saved: optionalString,
  }),
)
