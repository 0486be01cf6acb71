import type { Marker } from '../../../code/files/markers.js'
import type { CodeIndex } from '../../../code/index/code-index.js'
import type { Config } from '../../../repo/config/schema.js'

export const DEFAULT_PREFIX = 'repo-context'

export interface PlacedMarker extends Omit<Marker, 'prefix'> {
  path: string
}

/** The markers with this repository's prefix. */
export function markersIn(index: CodeIndex, config: Config): PlacedMarker[] {
  const wanted = config.markers?.prefix?.replace(/^@|:$/g, '') ?? DEFAULT_PREFIX
  return index
    .pathsWith('markers')
    .flatMap((path) =>
      index
        .fact('markers', path)
        .flatMap(({ prefix, kind, name, line }) => (prefix === wanted ? [{ kind, name, path, line }] : [])),
    )
}
