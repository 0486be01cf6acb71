import type { Snapshot } from '../../repo/snapshot.js'
import { allOf, Segment, type LiveSegment } from '../segment.js'
import { Container, type Labels } from '../store/container.js'
import { mergeSegments } from './merge.js'
import { indexShare, type Job } from './share.js'
import type { Workers } from './workers.js'

export type Source = Pick<Snapshot, 'root' | 'takenAt'> & { reader: Pick<Snapshot['reader'], 'unmasked' | 'isOnDisk'> }

/** With fewer, the work is done before a new thread has compiled its code. */
const FILES_FOR_A_WORKER = 2000

/** One segment of the live files of `adopted` and of the `stale` ones, which are read. */
export async function buildSegment(
  source: Source,
  adopted: readonly LiveSegment[],
  stale: ReadonlyMap<string, string>,
  labels: Labels,
  onProgress?: (done: number, total: number) => void,
): Promise<Buffer> {
  const jobOf = (files: Job['files']): Job => ({
    files,
    labels,
    takenAt: source.takenAt,
    next: new Int32Array(new SharedArrayBuffer(4)),
  })
  const job = jobOf([...stale])
  const workers = await workersFor(job, source)
  const encoded: Buffer[] = []
  try {
    encoded.push(...(await indexShare(job, source.reader, (position) => onProgress?.(position, stale.size))))
    encoded.push(...((await workers?.segments) ?? []))
  } finally {
    workers?.stop()
  }
  const parts = encoded.map(opened)
  const indexed = new Set(parts.flatMap(({ segment }) => segment.paths))
  const dropped = job.files.filter(([path]) => !indexed.has(path))
  if (dropped.length > 0) parts.push(...(await indexShare(jobOf(dropped), source.reader)).map(opened))
  if (stale.size > 0) onProgress?.(stale.size, stale.size)
  const all = [...adopted.filter(({ live }) => live.includes(1)), ...parts]
  return all.length === 1 && encoded[0] ? encoded[0] : mergeSegments(all, labels)
}

async function workersFor(job: Job, { root, reader }: Source): Promise<Workers | undefined> {
  // The files of a past revision are in this thread's memory.
  if (job.files.length < FILES_FOR_A_WORKER || !job.files.every(([path]) => reader.isOnDisk(path))) return undefined
  return (await import('./workers.js')).startWorkers(job, root, FILES_FOR_A_WORKER)
}

function opened(bytes: Buffer): LiveSegment {
  return allOf(new Segment(Container.of(bytes)))
}
