import type { LiveSegment } from '../segment.js'
import { encodeContainer, type Labels } from '../store/container.js'
import { mergePostings } from '../store/postings-merge.js'
import { FileTable } from './file-table.js'

/** One segment of the live files of several. No file is read again. */
export function mergeSegments(parts: readonly LiveSegment[], labels: Labels): Buffer {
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
    table.addFile({ path, key, state, stamp: stamps[file]!, definitionCount, ...segment.factsOf(file) })
    for (let chunk = firstChunks[file]!; chunk < firstChunks[file + 1]!; chunk++) {
      renumbered[chunk] = table.chunkCount
      table.addChunk(chunkLengths[chunk]!)
    }
  })
  return renumbered
}
