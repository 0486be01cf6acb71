import * as z from 'zod/mini'
import { outcomeSchema, strings } from '../../output/schema.js'
import type { InitData } from './command.js'

export const schema = outcomeSchema<InitData>(z.object({ written: strings, kept: strings }))
