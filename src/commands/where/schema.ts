import * as z from 'zod/mini'
import { MATCH_KINDS } from '../../explore/map-matches.js'
import type { WhereData } from '../../explore/where.js'
import { count, discoverySchema, lineNumber, optionalString } from '../../receipt/schema.js'
import { mapState } from '../map-schemas.js'

const match = z.object({
  kind: z.enum(MATCH_KINDS),
  id: optionalString,
  path: optionalString,
  line: z.optional(lineNumber),
  domain: optionalString,
  description: optionalString,
})

export const schema = discoverySchema<WhereData>(z.object({ matches: z.array(match), omitted: count, map: mapState }))
