import * as z from 'zod/mini'
import type { DomainData } from '../../features/map/reports/domain-report.js'
import { count, outcomeSchema, strings } from '../../output/schema.js'
import { landmarkFields, mapState, markerFields } from '../shared/schemas.js'

export const schema = outcomeSchema<DomainData>(
  z.object({
    id: z.string(),
    description: z.string(),
    map: mapState,
    aliases: strings,
    boundaries: strings,
    workspaces: z.array(z.object({ id: z.string(), path: z.string(), dependsOn: strings })),
    landmarks: z.array(z.object({ path: z.string(), ...landmarkFields })),
    markers: z.array(z.object({ ...markerFields, path: z.string() })),
    flows: z.array(z.object({ id: z.string(), description: z.string(), steps: strings })),
    dependsOn: strings,
    dependents: strings,
    testCommands: strings,
    omitted: count,
  }),
)
