import type { CodeTree } from '../../../code/tree.js'
import { located } from '../../../output/problems.js'
import type { Confidence } from '../../../output/receipt.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { hasMap } from '../format/location.js'
import type { MapState } from '../format/types.js'
import { markersIn, type PlacedMarker } from '../model/markers.js'
import { ResolvedMap } from '../model/resolved-map.js'
import { checkMapState } from './state.js'

/** The map in use, and how far it can be trusted. */
export interface LoadedMap {
  snapshot: Snapshot
  resolvedMap: ResolvedMap
  markers: readonly PlacedMarker[]
  state: MapState
  warnings: string[]
}

/** How far a fact that the map states can be trusted. */
export function confidenceIn(state: MapState): Confidence {
  return ({ passing: 'verified', derived: 'high', failing: 'medium' } as const)[state]
}

/**
 * The authored map, or else the derived one. It throws for a map that is broken. Markers need the index, so a caller
 * that can do without them does not wait for a build.
 */
export async function loadMap(tree: CodeTree, { withMarkers = true } = {}): Promise<LoadedMap> {
  const { repository } = tree
  const reading = hasMap(repository) ? await import('../format/authored.js') : undefined
  const written = reading?.readMap(repository)
  const authored = written && reading!.requireSound(written)
  const markers = withMarkers ? markersIn((await tree.indexed()).index, repository.config) : []
  const snapshot = await tree.snapshot()
  const resolvedMap = await ResolvedMap.open(snapshot, await tree.layout(), authored)
  const { state, warnings } = checkMapState(resolvedMap, snapshot.listing, markers)
  return {
    snapshot,
    resolvedMap,
    markers,
    state,
    warnings: [...warnings, ...(authored?.problems.slice(0, 1).map(located) ?? [])],
  }
}
