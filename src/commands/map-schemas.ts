import * as z from 'zod/mini'
import { MARKER_KINDS } from '../languages/markers.js'
import { MAP_STATES } from '../map/types.js'
import { lineNumber, optionalString } from '../receipt/schema.js'

export const mapState = z.enum(MAP_STATES)
export const markerFields = { kind: z.enum(MARKER_KINDS), name: z.string(), line: lineNumber }
export const landmarkFields = { role: optionalString, description: optionalString }
