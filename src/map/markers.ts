import type { Config } from '../config/schema.js'
import type { CodeIndex } from '../indexing/code-index.js'
import type { Marker } from '../languages/markers.js'

export const DEFAULT_PREFIX = 'repo-context'

export interface PlacedMarker extends Omit<Marker, 'prefix'> {
  path: string
}

/** The markers with this repository's prefix. */
export function markersIn(index: CodeIndex, config: Config): PlacedMarker[] {
  const wanted = config.markers?.prefix?.replace(/^@|:$/g, '') ?? DEFAULT_PREFIX
  return index
    .markers()
    .flatMap(({ prefix, kind, name, path, line }) => (prefix === wanted ? [{ kind, name, path, line }] : []))
}
