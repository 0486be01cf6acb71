import { setImmediate } from 'node:timers/promises'
import { conventionFor } from '../../../languages/lookup.js'
import type { Reader } from '../../../repo/files/reader.js'
import { stopIfCancelled } from '../../../util/async.js'
import type { Labels } from '../store/container.js'
import { isSettled, UNSETTLED } from '../store/segment.js'
import { Vocabulary, warmUpStemmer } from '../terms/vocabulary.js'
import { SegmentWriter } from './segment-writer.js'

/** Files to index, by any number of threads. */
export interface Job {
  files: [path: string, key: string][]
  takenAt: number
  labels: Labels
  /** One number: the position of the first file that no thread has taken. */
  next: Int32Array
}

/** Neighbouring files share most of their words, which each thread stems only once. */
const FILES_A_TURN = 64

/** Postings take six times the memory until they are encoded, so a segment ends at this many. */
const MOST_POSTINGS = 4_000_000

/** Takes turns at the job's files until none is left, and gives the segments of those that it took. */
export async function indexShare(
  { files, takenAt, labels, next }: Job,
  reader: Pick<Reader, 'unmasked'>,
  onFile?: (position: number) => void,
): Promise<Buffer[]> {
  if (files.length > FILES_A_TURN) warmUpStemmer()
  const vocabulary = new Vocabulary()
  const segments: Buffer[] = []
  let writer: SegmentWriter | undefined
  for (let from: number; (from = Atomics.add(next, 0, FILES_A_TURN)) < files.length;) {
    // A pause lets the output of git's history, which is read alongside, drain.
    if (from > 0) await setImmediate()
    stopIfCancelled()
    files.slice(from, from + FILES_A_TURN).forEach(([path, listedKey], at) => {
      writer ??= new SegmentWriter(vocabulary)
      const content = reader.unmasked(path)
      const key = isSettled(content.changedAt, takenAt) ? listedKey : UNSETTLED
      if ('leftOut' in content) writer.leaveOut(path, key, content.leftOut)
      else if (isMinified(path, content.text)) writer.leaveOut(path, key, 'minified')
      else writer.add(path, key, content)
      if (writer.postingCount >= MOST_POSTINGS) {
        segments.push(writer.encode(labels))
        writer = undefined
      }
      onFile?.(from + at)
    })
  }
  return writer ? [...segments, writer.encode(labels)] : segments
}

const BUNDLED = /\.(?:json|map|svg|html?|xml)$/i

/** Text that a program wrote on a few huge lines, which no window could show. */
function isMinified(path: string, text: string): boolean {
  const [smallest, longestAverage] =
    BUNDLED.test(path) || conventionFor('bundles').test(path) ? [4000, 400] : [200_000, 5000]
  if (text.length < smallest) return false
  let lines = 1
  for (let at = text.indexOf('\n'); at >= 0 && text.length / lines > longestAverage; at = text.indexOf('\n', at + 1))
    lines++
  return text.length / lines > longestAverage
}
