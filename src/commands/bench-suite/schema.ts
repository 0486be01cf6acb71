import * as z from 'zod/mini'
import { STRATEGY_NAMES } from '../../features/evaluation/calibration/strategies.js'
import { CASE_KINDS } from '../../features/evaluation/shared/cases.js'
import { answerRates, comparison, rate } from '../../features/evaluation/shared/schemas.js'
import { MISS_REASONS, type SuiteData } from '../../features/evaluation/suite/data.js'
import { BASELINE_IDS } from '../../output/receipt.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'

const strategy = z.enum(STRATEGY_NAMES)

const score = z.object({
  strategy,
  pathRecall: z.object({ discovered: rate, selected: rate, packed: rate }),
  testRecall: rate,
  ...answerRates,
  tokens: z.object({ estimated: count, o200k: count, error: z.number(), worstError: z.number(), overBudget: count }),
})

export const suiteData = {
  cases: count,
  strategies: z.array(score),
  savings: z.object({
    basis: z.literal('modelled'),
    answerTokens: count,
    baselines: z.array(z.object({ id: z.enum(BASELINE_IDS), tokens: count, savedShare: z.nullable(z.number()) })),
  }),
  againstSearch: z.object({
    files: count,
    hitRate: rate,
    baselineHitRate: rate,
    ...comparison,
    verdict: z.enum(['better', 'worse', 'inconclusive']),
  }),
  targets: z.array(
    z.object({
      id: z.string(),
      cases: count,
      calibrated: z.boolean(),
      strategies: z.array(z.object({ strategy, hitRate: rate, caseSuccess: rate })),
    }),
  ),
  misses: z.array(
    z.object({
      target: z.string(),
      id: z.string(),
      kind: z.enum(CASE_KINDS),
      reason: z.enum(MISS_REASONS),
      paths: strings,
    }),
  ),
  omitted: count,
}

export const schema = outcomeSchema<SuiteData>(z.object(suiteData))
