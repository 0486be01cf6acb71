import * as z from 'zod/mini'
import { count } from '../../../output/schema.js'
import { comparison, rate } from '../shared/schemas.js'

const rates = z.object({ pathRecall: rate, abstention: rate })
const part = z.object({
  best: rates,
  default: rates,
  ...comparison,
  span: z.nullable(z.tuple([z.number(), z.number()])),
})

export const policy = z.object({ history: z.number(), paths: z.number(), roles: z.number(), gate: z.number() })

export const calibration = {
  adopted: z.boolean(),
  fingerprint: z.string(),
  calibratedAt: z.string(),
  cases: z.object({ feedback: count, map: count, commits: count, negatives: count }),
  thresholds: z.object({ minimumPositiveRecall: z.number(), minimumNegativeAbstention: z.number() }),
  policy,
  training: part,
  heldOut: part,
  onSource: z.object(comparison),
}
