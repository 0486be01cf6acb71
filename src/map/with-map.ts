import type { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import { withIndex, type Indexed, type Tree } from '../indexing/with-index.js'
import { Atlas } from './atlas.js'
import type { AuthoredMap } from './authored.js'
import { standingOf } from './check/standing.js'
import { hasMap } from './location.js'
import { markersIn, type PlacedMarker } from './markers.js'
import type { MapState } from './types.js'
import { located } from '../receipt/problems.js'
import type { Confidence } from '../receipt/receipt.js'
import type { Snapshot } from '../repo/snapshot.js'

/** The map in use, and how far it can be trusted. */
export interface Mapped {
  snapshot: Snapshot
  atlas: Atlas
  markers: readonly PlacedMarker[]
  state: MapState
  warnings: string[]
}

export interface Asker {
  repository: Repository
  onProgress: Progress | undefined
}

/** In a fact that the map states. */
export function confidenceIn(state: MapState): Confidence {
  return ({ passing: 'verified', derived: 'high', failing: 'medium' } as const)[state]
}

/** Throws for a broken map. */
export function lookWithMap(repository: Repository): Promise<[Tree, AuthoredMap | undefined]> {
  return repository.lookWhile(async () => {
    if (!hasMap(repository)) return undefined
    const { readMap, requireSound } = await import('./authored.js')
    const authored = readMap(repository)
    return authored && requireSound(authored)
  })
}

export async function withMapAndIndex<Result>(
  { repository, onProgress }: Asker,
  use: (mapped: Mapped, indexed: Indexed) => Result | Promise<Result>,
): Promise<Result> {
  const [tree, authored] = await lookWithMap(repository)
  return withIndex(
    tree,
    async (indexed) =>
      use(await mappedOf(repository, indexed.snapshot, authored, markersIn(indexed.index, repository.config)), indexed),
    onProgress,
  )
}

/** Only an authored map needs the index, for the markers that it is checked against. So a first call waits for no build. */
export async function openMap(asker: Asker): Promise<Mapped> {
  const { repository } = asker
  if (hasMap(repository)) return withMapAndIndex(asker, (mapped) => mapped)
  return mappedOf(repository, await repository.look().snapshot, undefined, [])
}

async function mappedOf(
  repository: Repository,
  snapshot: Snapshot,
  authored: AuthoredMap | undefined,
  markers: readonly PlacedMarker[],
): Promise<Mapped> {
  const atlas = await Atlas.open(repository, snapshot, authored)
  const { state, warnings } = standingOf(atlas, snapshot.listing, markers)
  return {
    snapshot,
    atlas,
    markers,
    state,
    warnings: [...warnings, ...(authored?.problems.slice(0, 1).map(located) ?? [])],
  }
}
