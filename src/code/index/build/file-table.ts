import { IntList } from '../../../util/int-list.js'
import type { FileFacts } from '../../files/facts.js'
import type { Sections } from '../store/container.js'
import { FACT_KINDS, type EncodedFacts } from '../store/file-facts.js'

export interface FileRow {
  facts: EncodedFacts
  path: string
  key: string
  state: number
  stamp: number
  definitionCount: number
}

/** All that a segment holds besides its postings. */
export class FileTable {
  private readonly rows: FileRow[] = []
  private readonly firstChunks = new IntList()
  private readonly fileLengths = new IntList()
  private readonly chunkLengths = new IntList()

  /** The number that the next chunk gets. */
  get chunkCount(): number {
    return this.chunkLengths.length
  }

  addFile(row: FileRow): void {
    this.rows.push(row)
    this.firstChunks.push(this.chunkCount)
    this.fileLengths.push(0)
  }

  /** Adds a chunk of this many terms to the latest file. */
  addChunk(length: number): void {
    this.chunkLengths.push(length)
    this.fileLengths.values[this.rows.length - 1]! += length
  }

  sections(): Sections {
    const { rows } = this
    this.firstChunks.push(this.chunkCount)
    // Most repositories have no marker, and then a query has nothing to read.
    const columnOf = (kind: keyof FileFacts): string[] =>
      rows.some(({ facts }) => facts[kind]) ? rows.map(({ facts }) => facts[kind]) : []
    return {
      paths: rows.map(({ path }) => path),
      keys: rows.map(({ key }) => key),
      ...Object.fromEntries(FACT_KINDS.map((kind) => [kind, columnOf(kind)])),
      stamps: new Int32Array(rows.map(({ stamp }) => stamp)),
      states: new Int32Array(rows.map(({ state }) => state)),
      definitionCounts: new Int32Array(rows.map(({ definitionCount }) => definitionCount)),
      fileLengths: this.fileLengths.view(),
      firstChunks: this.firstChunks.view(),
      chunkLengths: this.chunkLengths.view(),
    }
  }
}
