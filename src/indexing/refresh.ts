import { join } from 'node:path'
import { discard, type Cache } from '../repo/private-state.js'
import type { Snapshot } from '../repo/snapshot.js'
import { sumOf } from '../repo/sum.js'
import type { Source } from './build/build.js'
import { CodeIndex } from './code-index.js'
import { allOf, Segment, type LiveSegment } from './segment.js'
import { openCached, storeCached } from './store/cached.js'
import { DamagedCacheError, type Labels } from './store/container.js'

/** `work` is absent while files are indexed. */
export type Progress = (done: number, total: number, work?: { doing: string; things: string }) => void

export interface Refreshed {
  index: CodeIndex
  /** How many files had to be read. */
  read: number
  /** False when the next call will have to do the same work. */
  stored: boolean
}

type Tree = Source & Pick<Snapshot, 'cache'> & { listing: Pick<Snapshot['listing'], 'files'> }

/** Once this share of the files has left the base, the overlay is merged into a new one. */
const MERGE_SHARE = 0.15

/** The base and the overlay that belongs to it. */
export function openSegments(cache: Cache): Segment[] {
  const base = openSegment(cache, 'base')
  const overlay = base && openSegment(cache, 'overlay')
  if (overlay && overlay.container.labels.base === base.container.labels.id) return [base, overlay]
  overlay?.container.close()
  return base ? [base] : []
}

/** Brings stored segments up to date with the tree, and stores the result where it can. */
export async function refreshIndex(tree: Tree, segments: Segment[], onProgress?: Progress): Promise<Refreshed> {
  const { files } = tree.listing
  const parts = markLive(segments, files)
  const [base, overlay] = parts
  const liveCount = (part: LiveSegment | undefined): number => sumOf(part?.live ?? [])
  if (base && liveCount(base) + liveCount(overlay) === files.size)
    return { index: new CodeIndex(parts), read: 0, stored: true }

  const stale = new Map(files)
  for (const { segment, live } of parts) segment.paths.forEach((path, file) => live[file] && stale.delete(path))
  const keptBase =
    base && liveCount(base) > (1 - MERGE_SHARE) * Math.max(files.size, base.live.length) ? base : undefined
  const merged = parts.filter((part) => part !== keptBase)
  const labels: Labels = keptBase ? { base: keptBase.segment.container.labels.id } : { id: String(Math.random()) }
  const { buildSegment } = await import('./build/build.js')
  const bytes = await buildSegment(tree, merged, stale, labels, onProgress)

  const { container, stored } = storeCached(tree.cache, keptBase ? 'overlay' : 'base', bytes)
  if (stored && !keptBase) discard(join(tree.cache.writable!, 'overlay'))
  const fresh = allOf(new Segment(container))
  return { index: new CodeIndex(keptBase ? [keptBase, fresh] : [fresh]), read: stale.size, stored }
}

function openSegment(cache: Cache, name: string): Segment | undefined {
  const container = openCached(cache, name)
  try {
    return container && new Segment(container)
  } catch (error) {
    container?.close()
    if (error instanceof DamagedCacheError) return undefined
    throw error
  }
}

/** After an edit is undone, base and overlay may both be right about a file. The base then wins. */
function markLive(segments: Segment[], files: ReadonlyMap<string, string>): LiveSegment[] {
  const parts = segments.map((segment) => {
    const live = new Uint8Array(segment.paths.length)
    for (let file = 0; file < live.length; file++)
      live[file] = Number(files.get(segment.paths[file]!) === segment.keys[file])
    return { segment, live }
  })
  const [base, overlay] = parts
  if (base && overlay) {
    const inOverlay = new Map(overlay.segment.paths.map((path, file) => [path, file]))
    base.segment.paths.forEach((path, file) => {
      const twin = inOverlay.get(path)
      if (twin !== undefined && base.live[file]) overlay.live[twin] = 0
    })
  }
  return parts
}
