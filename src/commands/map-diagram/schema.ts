import * as z from 'zod/mini'
import type { Diagram } from '../../map/diagram.js'
import { count, outcomeSchema, strings } from '../../receipt/schema.js'

export const schema = outcomeSchema<Diagram>(
  z.object({ mermaid: z.string(), nodes: strings, edges: count, omitted: z.object({ nodes: count, edges: count }) }),
)
