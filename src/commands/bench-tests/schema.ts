import * as z from 'zod/mini'
import type { SelectionBenchData } from '../../features/evaluation/selection/data.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'
import { reasonedPath } from '../shared/schemas.js'

const share = z.number()

export const schema = outcomeSchema<SelectionBenchData>(
  z.object({
    verdict: z.string(),
    commits: count,
    medianShare: share,
    medianShareForSource: z.nullable(share),
    meanShare: share,
    none: count,
    nearlyAll: count,
    widenedMost: z.array(z.object({ ...reasonedPath, commits: count })),
    rule: z.optional(z.object({ paths: strings, tests: strings, commits: count })),
    recordedAt: z.optional(z.string()),
    replayed: z.array(
      z.object({ commit: z.string(), subject: z.string(), selected: count, total: count, changesSource: z.boolean() }),
    ),
    omitted: count,
  }),
)
