import * as z from 'zod/mini'
import { CHANGE_ACTIONS, CHANGE_KINDS } from '../../features/map/sync/steps.js'
import type { MapSyncData } from '../../features/map/sync/sync.js'
import { optionalString, outcomeSchema, problems } from '../../output/schema.js'

const change = z.object({
  action: z.enum(CHANGE_ACTIONS),
  kind: z.enum(CHANGE_KINDS),
  id: z.string(),
  from: optionalString,
  to: optionalString,
})

export const schema = outcomeSchema<MapSyncData>(
  z.object({ path: z.string(), changes: z.array(change), written: z.boolean(), problems }),
)
