import * as z from 'zod/mini'
import type { FileData } from '../../features/inspect/file-report.js'
import { TEST_REASONS } from '../../features/inspect/file-tests.js'
import { ROLES } from '../../languages/shared/file-roles.js'
import { count, discoverySchema, lineNumber, optionalString, strings } from '../../output/schema.js'
import { landmarkFields, mapState, markerFields } from '../shared/schemas.js'

const symbolKind = z.enum(['type', 'function', 'method', 'value', 'extension', 'test', 'heading', 'key'])

export const schema = discoverySchema<FileData>(
  z.object({
    path: z.string(),
    kind: z.enum(ROLES),
    lines: count,
    domain: z.nullable(z.string()),
    workspace: z.nullable(z.string()),
    map: mapState,
    landmark: z.optional(z.object(landmarkFields)),
    flows: strings,
    markers: z.array(z.object(markerFields)),
    outline: z.array(z.object({ symbol: z.string(), kind: symbolKind, start: lineNumber, end: lineNumber })),
    imports: z.array(z.object({ specifier: z.string(), line: lineNumber, path: optionalString })),
    importers: z.array(z.object({ path: z.string(), line: lineNumber })),
    tests: z.array(z.object({ path: z.string(), reason: z.enum(TEST_REASONS) })),
    omitted: count,
  }),
)
