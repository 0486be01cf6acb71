import * as z from 'zod/mini'
import { outcomeSchema } from '../../receipt/schema.js'
import { strings } from '../map-schemas.js'
import type { InitData } from './command.js'

export const schema = outcomeSchema<InitData>(z.object({ written: strings, kept: strings }))
