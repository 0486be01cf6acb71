import * as z from 'zod/mini'
import { SCOPES, type TestsData } from '../../features/impact/data.js'
import { count, discoverySchema, strings } from '../../output/schema.js'
import { changeFields, reasonedPath } from '../shared/schemas.js'

export const schema = discoverySchema<TestsData>(
  z.object({
    scope: z.enum(SCOPES),
    selected: count,
    total: count,
    tests: z.array(z.object(reasonedPath)),
    commands: strings,
    widened: z.array(z.object({ ...reasonedPath, to: z.nullable(z.string()) })),
    incomplete: z.optional(z.literal(true)),
    exitCodes: z.optional(z.array(count)),
    ...changeFields,
  }),
)
