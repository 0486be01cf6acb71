import type { Snapshot } from '../../../repo/files/snapshot.js'
import { Container, encodeContainer, type Labels } from '../store/container.js'
import { FACT_KINDS, NO_FACTS } from '../store/file-facts.js'
import { mergePostings } from '../store/postings-merge.js'
import { allOf, Segment, type LiveSegment } from '../store/segment.js'
import { FileTable } from './file-table.js'
import { indexShare, type Job } from './share.js'
import type { Workers } from './workers.js'

export type BuildInput = Pick<Snapshot, 'root' | 'takenAt'> & {
  reader: Pick<Snapshot['reader'], 'unmasked' | 'isOnDisk'>
}

/** With fewer, the work is done before a new thread has compiled its code. */
const FILES_FOR_A_WORKER = 2000

/** One segment of the live files of `adopted` and of the `stale` ones, which are read. */
export async function buildSegment(
  source: BuildInput,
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

async function workersFor(job: Job, { root, reader }: BuildInput): Promise<Workers | undefined> {
  // The files of a past revision are in this thread's memory.
  if (job.files.length < FILES_FOR_A_WORKER || !job.files.every(([path]) => reader.isOnDisk(path))) return undefined
  return (await import('./workers.js')).startWorkers(job, root, FILES_FOR_A_WORKER)
}

function opened(bytes: Buffer): LiveSegment {
  return allOf(new Segment(Container.of(bytes)))
}

/** One segment of the live files of several. No file is read again. */
function mergeSegments(parts: readonly LiveSegment[], labels: Labels): Buffer {
  const table = new FileTable()
  const postings = parts.map((part) => ({ reader: part.segment.postings, units: adopt(part, table) }))
  return encodeContainer(labels, { ...table.sections(), ...mergePostings(postings) })
}

/** Gives the new number of each chunk, or -1. */
function adopt({ segment, live }: LiveSegment, table: FileTable): Int32Array {
  const { paths, keys, states, stamps, definitionCounts, firstChunks, chunkLengths } = segment
  const renumbered = new Int32Array(chunkLengths.length).fill(-1)
  paths.forEach((path, file) => {
    if (!live[file]) return
    const [key, state, definitionCount] = [keys[file]!, states[file]!, definitionCounts[file]!]
    const facts = { ...NO_FACTS }
    for (const kind of FACT_KINDS) facts[kind] = segment.encodedFacts(kind)[file] ?? ''
    table.addFile({ path, key, state, stamp: stamps[file]!, definitionCount, facts })
    for (let chunk = firstChunks[file]!; chunk < firstChunks[file + 1]!; chunk++) {
      renumbered[chunk] = table.chunkCount
      table.addChunk(chunkLengths[chunk]!)
    }
  })
  return renumbered
}
