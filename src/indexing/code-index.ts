import type { Marker } from '../languages/markers.js'
import { crc32 } from '../repo/checksum.js'
import { byText } from '../repo/folders.js'
import type { LeftOutReason } from '../repo/listing.js'
import type { Span } from '../repo/never-shown/spans.js'
import { sumOf } from '../repo/sum.js'
import { termKey, type Field } from './fields.js'
import { decodeMarkers, decodeSpans } from './file-facts.js'
import { IntList } from './int-list.js'
import { roleOf, ROLES, type Role } from './roles.js'
import { NOT_UNICODE, NOT_VERBATIM, stampOf, STATES, UNSETTLED, type LiveSegment } from './segment.js'

/** The live files of a base and an overlay as one index. Numbers of files and chunks mean nothing outside one call. */
export class CodeIndex {
  readonly paths: string[] = []
  readonly roles: Role[] = []
  readonly definitionCounts: number[] = []
  /** In terms. */
  readonly fileLengths: number[] = []
  readonly chunkLengths: Int32Array
  /** The file of each chunk; -1 where the file has changed since. */
  readonly chunkFiles: Int32Array
  /** The files that were read and then left out. */
  readonly leftOut = new Map<string, LeftOutReason>()
  /** The files whose bytes are not their shown text in UTF-8. */
  readonly notVerbatim = new Set<string>()
  readonly notUnicode: string[] = []
  /** The number of each segment's first file, and each file's position in its segment. */
  private readonly firstFiles: number[] = []
  private readonly rows: number[] = []
  private readonly scratch = new IntList()
  private numbers: Map<string, number> | undefined

  constructor(private readonly segments: readonly LiveSegment[]) {
    const chunkCount = sumOf(segments, ({ segment }) => segment.chunkLengths.length)
    this.chunkLengths = new Int32Array(chunkCount)
    this.chunkFiles = new Int32Array(chunkCount).fill(-1)
    let firstChunk = 0
    for (const part of segments) {
      this.chunkLengths.set(part.segment.chunkLengths, firstChunk)
      this.addFiles(part, firstChunk)
      firstChunk += part.segment.chunkLengths.length
    }
  }

  get bytes(): number {
    return sumOf(this.segments, ({ segment }) => segment.container.size)
  }

  fileOf(path: string): number | undefined {
    if (!this.numbers) {
      const numbers = (this.numbers = new Map<string, number>())
      this.paths.forEach((known, file) => numbers.set(known, file))
    }
    return this.numbers.get(path)
  }

  /** Of a file that is not indexed, as far as its path tells. */
  roleOf(path: string): Role {
    return this.roles[this.fileOf(path) ?? -1] ?? roleOf(path)
  }

  /** Pairs of chunk and count, with each file's chunks together. Valid until the next call. */
  postings(field: Field, term: string): Int32Array {
    this.scratch.length = 0
    let firstChunk = 0
    for (const { segment } of this.segments) {
      segment.postings.read(termKey(field, term), this.scratch, firstChunk)
      firstChunk += segment.chunkLengths.length
    }
    return this.scratch.view()
  }

  filesWith(field: Field, term: string): number[] {
    const postings = this.postings(field, term)
    const files: number[] = []
    for (let at = 0; at < postings.length; at += 2) {
      const file = this.chunkFiles[postings[at]!]!
      if (file >= 0 && file !== files.at(-1)) files.push(file)
    }
    return files
  }

  /** By file, how often it holds the term. */
  countsOf(field: Field, term: string): Map<number, number> {
    const postings = this.postings(field, term)
    const counts = new Map<number, number>()
    for (let at = 0; at < postings.length; at += 2) {
      const file = this.chunkFiles[postings[at]!]!
      if (file >= 0) counts.set(file, (counts.get(file) ?? 0) + postings[at + 1]!)
    }
    return counts
  }

  /** Of every prefix, in order of path and line. */
  markers(): (Marker & { path: string })[] {
    const found = this.segments.flatMap(({ segment, live }) =>
      segment
        .stored('markers')
        .flatMap((stored, file) =>
          live[file] ? decodeMarkers(stored).map((marker) => ({ ...marker, path: segment.paths[file]! })) : [],
        ),
    )
    return found.sort((a, b) => byText(a.path, b.path))
  }

  /** For each file that has any, its imports or hints as `file-facts.ts` encodes them. */
  stored(kind: 'imports' | 'hints'): Map<string, string> {
    const byPath = new Map<string, string>()
    for (const { segment, live } of this.segments)
      segment.stored(kind).forEach((stored, file) => stored && live[file] && byPath.set(segment.paths[file]!, stored))
    return byPath
  }

  /** Where a file's secrets were when it was indexed. Undefined unless it is sure not to have been written since. */
  secretsOf(path: string, changedAt: number): Span[] | undefined {
    const number = this.fileOf(path)
    if (number === undefined) return undefined
    const { segment } = this.segments[this.firstFiles.findLastIndex((first) => first <= number)]!
    const file = this.rows[number]!
    if (segment.keys[file] === UNSETTLED || segment.stamps[file] !== stampOf(changedAt)) return undefined
    return segment.states[file]! & NOT_VERBATIM ? decodeSpans(segment.stored('secrets')[file]!) : []
  }

  /** Changes with any file. Undefined while one is too new for its key to be trusted. */
  version(): string | undefined {
    if (this.segments.some(({ segment, live }) => segment.keys.some((key, file) => key === UNSETTLED && live[file])))
      return undefined
    return this.segments.map(({ segment, live }) => `${segment.container.checksum}:${crc32(live)}`).join()
  }

  private addFiles({ segment, live }: LiveSegment, firstChunk: number): void {
    const { paths, states, firstChunks } = segment
    this.firstFiles.push(this.paths.length)
    for (let file = 0; file < paths.length; file++) {
      if (!live[file]) continue
      const role = ROLES[states[file]! % NOT_VERBATIM]
      if (!role) {
        this.leftOut.set(paths[file]!, STATES[states[file]!] as LeftOutReason)
        continue
      }
      this.chunkFiles.fill(this.paths.length, firstChunk + firstChunks[file]!, firstChunk + firstChunks[file + 1]!)
      this.paths.push(paths[file]!)
      this.rows.push(file)
      this.roles.push(role)
      if (states[file]! & NOT_VERBATIM) this.notVerbatim.add(paths[file]!)
      if (states[file]! & NOT_UNICODE) this.notUnicode.push(paths[file]!)
      this.definitionCounts.push(segment.definitionCounts[file]!)
      this.fileLengths.push(segment.fileLengths[file]!)
    }
  }
}
