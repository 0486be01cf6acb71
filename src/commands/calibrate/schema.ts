import * as z from 'zod/mini'
import { DECISIONS, type CalibrateData } from '../../evidence/calibration/data.js'
import { calibration } from '../../evidence/calibration/schema.js'
import { outcomeSchema } from '../../receipt/schema.js'

export const schema = outcomeSchema<CalibrateData>(
  z.object({ ran: z.boolean(), decision: z.enum(DECISIONS), ...calibration }),
)
