import * as z from 'zod/mini'
import { outcomeSchema, problems } from '../../output/schema.js'
import type { MapCheckData } from './command.js'

export const schema = outcomeSchema<MapCheckData>(z.object({ path: z.string(), problems }))
