import * as z from 'zod/mini'
import { SECTION_KINDS, type BriefData } from '../../features/knowledge/brief/data.js'
import { count, discoverySchema, optionalString, strings } from '../../output/schema.js'

export const schema = discoverySchema<BriefData>(
  z.object({
    project: z.string(),
    branch: z.nullable(z.string()),
    about: optionalString,
    stack: strings,
    commands: strings,
    sections: z.array(
      z.object({
        kind: z.enum(SECTION_KINDS),
        title: z.string(),
        ref: optionalString,
        lines: strings,
        omitted: count,
      }),
    ),
    omitted: count,
  }),
)
