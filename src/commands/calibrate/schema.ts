import * as z from 'zod/mini'
import { DECISIONS, type CalibrateData } from '../../features/evaluation/calibration/data.js'
import { calibration } from '../../features/evaluation/calibration/schema.js'
import { outcomeSchema } from '../../output/schema.js'

export const schema = outcomeSchema<CalibrateData>(
  z.object({ ran: z.boolean(), decision: z.enum(DECISIONS), ...calibration }),
)
