import * as z from 'zod/mini'
import { ACTIONS, CLIENT_NAMES, PART_KINDS, type SetupData } from '../../agents/setup/data.js'
import { optionalString, outcomeSchema } from '../../receipt/schema.js'

const step = z.object({ path: z.string(), part: z.enum(PART_KINDS), action: z.enum(ACTIONS), detail: optionalString })

export const schema = outcomeSchema<SetupData>(
  z.object({ client: z.enum(CLIENT_NAMES), files: z.array(step), written: z.boolean() }),
)
