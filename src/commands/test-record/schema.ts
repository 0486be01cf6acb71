import * as z from 'zod/mini'
import { DOUBTS } from '../../features/tests/recording/format.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'
import type { RecordData } from './command.js'

export const schema = outcomeSchema<RecordData>(
  z.object({
    file: z.string(),
    commit: z.string(),
    bytes: count,
    recorded: count,
    total: count,
    unvouched: z.partialRecord(z.enum([...DOUBTS, 'other_runner']), count),
    commands: strings,
    exitCodes: z.array(count),
  }),
)
