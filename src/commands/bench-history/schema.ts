import * as z from 'zod/mini'
import type { HistoryData } from '../../features/evaluation/suite/data.js'
import { count, optionalString, outcomeSchema } from '../../output/schema.js'
import { suiteData } from '../bench-suite/schema.js'

export const schema = outcomeSchema<HistoryData>(z.object({ ...suiteData, passedOver: count, suite: optionalString }))
