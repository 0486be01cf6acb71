import * as z from 'zod/mini'
import type { Diagram } from '../../features/map/model/diagram.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'

export const schema = outcomeSchema<Diagram>(
  z.object({ mermaid: z.string(), nodes: strings, edges: count, omitted: z.object({ nodes: count, edges: count }) }),
)
