import * as z from 'zod/mini'
import type { ImpactData } from '../../features/impact/data.js'
import { count, discoverySchema, optionalString, strings } from '../../output/schema.js'
import { changeFields, reasonedPath } from '../shared/schemas.js'

export const schema = discoverySchema<ImpactData>(
  z.object({
    ...changeFields,
    deleted: strings,
    renamed: z.array(z.object({ from: z.string(), to: z.string() })),
    affected: z.array(
      z.object({ workspace: z.nullable(z.string()), domain: z.nullable(z.string()), reason: z.string() }),
    ),
    files: z.array(
      z.object({
        path: z.string(),
        depth: count,
        via: z.string(),
        uses: z.optional(strings),
        unsure: z.optional(z.literal(true)),
      }),
    ),
    companions: strings,
    unseen: z.array(z.object(reasonedPath)),
    markdown: z.optional(z.string()),
    mermaid: optionalString,
  }),
)
