import * as z from 'zod/mini'
import { DECISIONS } from '../../features/evaluation/calibration/data.js'
import { policy } from '../../features/evaluation/calibration/schema.js'
import { ARMS, GROUNDS, VERDICTS, type FalsifyData } from '../../features/evaluation/falsify/data.js'
import { answerRates, comparison, rate } from '../../features/evaluation/shared/schemas.js'
import { count, optionalString, outcomeSchema } from '../../output/schema.js'

const trained = z.object({ policy, decision: z.enum(DECISIONS) })

const target = z.object({
  id: z.string(),
  cases: count,
  snapshotFingerprint: z.string(),
  calibrationCases: count,
  calibrated: trained,
  placebo: trained,
  arms: z.record(z.enum(ARMS), z.object({ caseSuccess: rate, abstention: rate, safety: rate })),
})

export const schema = outcomeSchema<FalsifyData>(
  z.object({
    verdict: z.enum(VERDICTS),
    ground: z.enum(GROUNDS),
    cases: count,
    suiteFingerprint: z.string(),
    arms: z.record(z.enum(ARMS), z.object(answerRates)),
    againstFixed: z.object(comparison),
    againstPlacebo: z.object(comparison),
    bestAgainstFixed: z.object(comparison),
    targets: z.array(target),
    evidence: optionalString,
  }),
)
