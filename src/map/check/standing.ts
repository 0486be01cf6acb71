import { isError, located, type Problem } from '../../receipt/problems.js'
import type { Listing } from '../../repo/listing.js'
import type { Atlas } from '../atlas.js'
import type { AuthoredMap } from '../authored.js'
import type { PlacedMarker } from '../markers.js'
import type { MapState } from '../types.js'
import { manifestProblems } from './manifests.js'
import { markerProblems } from './markers.js'
import { outdatedPathProblem, outdatedReferences, type Outdated } from './paths.js'

/** Every error that a map can have against the tree. */
export function treeProblems(
  atlas: Atlas,
  authored: AuthoredMap,
  outdated: readonly Outdated[],
  markers: readonly PlacedMarker[],
): Problem[] {
  const missing = outdated.map((reference) => outdatedPathProblem(authored, reference))
  // Where parts of the map cannot be made out, everything would seem to be lacking in it.
  if (!authored.isWellFormed) return missing
  return [...missing, ...markerProblems(atlas, markers), ...manifestProblems(atlas, authored.file)]
}

/** Whether the map's facts can be relied on, and what to tell the user if not. */
export function standingOf(
  atlas: Atlas,
  listing: Listing,
  markers: readonly PlacedMarker[],
): { state: MapState; warnings: string[] } {
  const { authored, layout } = atlas
  if (!authored) {
    const [first, ...rest] = layout.problems.filter(isError)
    const others = rest.length > 0 ? ` (and ${rest.length} more)` : ''
    return { state: 'derived', warnings: first ? [`${located(first)}${others}`] : [] }
  }
  const errors = treeProblems(atlas, authored, outdatedReferences(authored, atlas, listing), markers).filter(
    isError,
  ).length
  if (errors === 0) return { state: 'passing', warnings: [] }
  return {
    state: 'failing',
    warnings: [`The map is out of date: \`map check\` finds ${errors} ${errors === 1 ? 'error' : 'errors'}.`],
  }
}
