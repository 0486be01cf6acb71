import * as z from 'zod/mini'
import { optionalString, outcomeSchema, problems } from '../../receipt/schema.js'
import { CHANGE_ACTIONS, CHANGE_KINDS } from '../../upkeep/draft.js'
import type { MapSyncData } from '../../upkeep/sync.js'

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
