import * as z from 'zod/mini'
import { MATCH_KINDS } from '../../features/map/reports/map-matches.js'
import type { WhereData } from '../../features/map/reports/where.js'
import { count, discoverySchema, lineNumber, optionalString } from '../../output/schema.js'
import { mapState, repairs } from '../shared/schemas.js'

const match = z.object({
  kind: z.enum(MATCH_KINDS),
  id: optionalString,
  path: optionalString,
  line: z.optional(lineNumber),
  domain: optionalString,
  description: optionalString,
})

export const schema = discoverySchema<WhereData>(
  z.object({
    matches: z.array(match),
    omitted: count,
    omittedDefinitions: z.optional(count),
    notDefined: optionalString,
    repaired: z.optional(repairs),
    map: mapState,
  }),
)
