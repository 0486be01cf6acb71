import * as z from 'zod/mini'
import { SECTION_KINDS, type BriefData } from '../../knowledge/brief/data.js'
import { count, discoverySchema } from '../../receipt/schema.js'

const strings = z.array(z.string())

export const schema = discoverySchema<BriefData>(
  z.object({
    project: z.string(),
    branch: z.nullable(z.string()),
    about: z.optional(z.string()),
    stack: strings,
    commands: strings,
    sections: z.array(
      z.object({
        kind: z.enum(SECTION_KINDS),
        title: z.string(),
        ref: z.optional(z.string()),
        lines: strings,
        omitted: count,
      }),
    ),
    omitted: count,
  }),
)
