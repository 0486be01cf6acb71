import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { discard, type Cache } from '../repo/private-state.js'
import type { Snapshot } from '../repo/snapshot.js'
import { CodeIndex } from './code-index.js'
import { isMinified } from './minified.js'
import { Segment, UNSETTLED, type LiveSegment } from './segment.js'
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

type Tree = Pick<Snapshot, 'cache' | 'takenAt'> & {
  listing: Pick<Snapshot['listing'], 'files'>
  reader: Pick<Snapshot['reader'], 'unmasked'>
}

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
  const liveCount = (part: LiveSegment | undefined): number => part?.live.reduce((sum, live) => sum + live, 0) ?? 0
  if (base && liveCount(base) + liveCount(overlay) === files.size)
    return { index: new CodeIndex(parts), read: 0, stored: true }

  const stale = new Map(files)
  for (const { segment, live } of parts) segment.paths.forEach((path, file) => live[file] && stale.delete(path))
  const keptBase =
    base && liveCount(base) > (1 - MERGE_SHARE) * Math.max(files.size, base.live.length) ? base : undefined
  const merged = parts.filter((part) => part !== keptBase)
  const labels: Labels = keptBase ? { base: keptBase.segment.container.labels.id } : { id: String(Math.random()) }
  const bytes = await writeSegment(tree, merged, stale, labels, onProgress)

  const { container, stored } = storeCached(tree.cache, keptBase ? 'overlay' : 'base', bytes)
  if (stored && !keptBase) discard(join(tree.cache.writable!, 'overlay'))
  const segment = new Segment(container)
  const fresh = { segment, live: new Uint8Array(segment.paths.length).fill(1) }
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

async function writeSegment(
  tree: Tree,
  adopted: LiveSegment[],
  stale: ReadonlyMap<string, string>,
  labels: Labels,
  onProgress: Progress | undefined,
): Promise<Buffer> {
  const { SegmentWriter } = await import('./segment-writer.js')
  const writer = new SegmentWriter()
  for (const part of adopted) writer.adopt(part)
  let done = 0
  for (const [path, listedKey] of stale) {
    const content = tree.reader.unmasked(path)
    const key = isSettled(content.changedAt, tree.takenAt) ? listedKey : UNSETTLED
    if ('leftOut' in content) writer.leaveOut(path, key, content.leftOut)
    else if (isMinified(path, content.text)) writer.leaveOut(path, key, 'minified')
    else writer.add(path, key, content)
    // A pause lets the output of git's history, which is read alongside, drain.
    if (++done % 64 === 0) await setImmediate()
    onProgress?.(done, stale.size)
  }
  return writer.encode(labels)
}

/** A file written within one clock tick of the snapshot may differ from what its key describes. */
export function isSettled(changedAt: number, takenAt: number): boolean {
  const tickMs = changedAt % 1000 === 0 ? 2000 : 20
  return changedAt < takenAt - tickMs
}
