import { typedPathOf } from '../../languages/lookup.js'
import { ROLES, type Role } from '../../languages/shared/file-roles.js'
import { crc32 } from '../../repo/cache/checksum.js'
import type { LeftOutReason } from '../../repo/files/listing.js'
import type { TextSpan } from '../../repo/redaction/spans.js'
import { sumOf } from '../../util/collections.js'
import { IntList } from '../../util/int-list.js'
import type { FileFacts } from '../files/facts.js'
import { roleOf } from '../files/roles.js'
import { DECODERS, linkFingerprint } from './store/file-facts.js'
import {
  NOT_UNICODE,
  NOT_VERBATIM,
  stampOf,
  STATES,
  UNSETTLED,
  type LiveSegment,
  type Segment,
} from './store/segment.js'
import { termKey, type Field } from './terms/fields.js'

/** The live files of a base and an overlay as one index. Its numbers of files and chunks mean nothing to another. */
export class CodeIndex {
  readonly paths: string[] = []
  readonly roles: Role[] = []
  readonly definitionCounts: number[] = []
  /** Each file's length in terms. */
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
  /** Decoded on first use, by the number of the file. */
  private readonly facts: { [Kind in keyof FileFacts]: Map<number, FileFacts[Kind]> } = {
    extension: new Map(),
    imports: new Map(),
    package: new Map(),
    hints: new Map(),
    markers: new Map(),
    secrets: new Map(),
  }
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

  /** A file's role. For a file that is not indexed, it goes by the path alone. */
  roleOf(path: string): Role {
    return this.roles[this.fileOf(path) ?? -1] ?? roleOf(path)
  }

  /** The path by which to ask for a file's language. It differs where only the first line tells. */
  typedPathOf(path: string): string {
    return typedPathOf(path, this.encodedFact('extension', this.fileOf(path) ?? -1) || undefined)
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

  /** One kind of fact about a file. A file that is not indexed has an empty one. */
  fact<Kind extends keyof FileFacts>(kind: Kind, path: string): Readonly<FileFacts[Kind]> {
    const file = this.fileOf(path) ?? -1
    const known: Map<number, FileFacts[Kind]> = this.facts[kind]
    if (!known.has(file)) known.set(file, DECODERS[kind](this.encodedFact(kind, file)))
    return known.get(file)!
  }

  /** The files that have a fact of this kind, in order of path. */
  pathsWith(kind: keyof FileFacts): string[] {
    if (!this.hasAny(kind)) return []
    return this.paths.filter((_, file) => this.encodedFact(kind, file) !== '').sort()
  }

  /** Changes with the imports and hints of these files. */
  linkFingerprint(paths: readonly string[]): string {
    const files = paths.map((path) => this.fileOf(path) ?? -1)
    return linkFingerprint((kind) => (this.hasAny(kind) ? files.map((file) => this.encodedFact(kind, file)) : []))
  }

  /** Where a file's secrets were when it was indexed. Undefined unless it is sure not to have been written since. */
  secretsOf(path: string, changedAt: number): readonly TextSpan[] | undefined {
    const number = this.fileOf(path)
    if (number === undefined) return undefined
    const segment = this.segmentOf(number)
    const file = this.rows[number]!
    if (segment.keys[file] === UNSETTLED || segment.stamps[file] !== stampOf(changedAt)) return undefined
    return segment.states[file]! & NOT_VERBATIM ? this.fact('secrets', path) : []
  }

  /** Changes with any file. Undefined while one is too new for its key to be trusted. */
  version(): string | undefined {
    if (this.segments.some(({ segment, live }) => segment.keys.some((key, file) => key === UNSETTLED && live[file])))
      return undefined
    return this.segments.map(({ segment, live }) => `${segment.container.checksum}:${crc32(live)}`).join()
  }

  /** Whether it is made of just these files of these segments, and so can stand for a new index of them. */
  isMadeOf(parts: readonly LiveSegment[]): boolean {
    return (
      parts.length === this.segments.length &&
      this.segments.every(
        ({ segment, live }, at) => segment === parts[at]!.segment && Buffer.compare(live, parts[at]!.live) === 0,
      )
    )
  }

  private hasAny(kind: keyof FileFacts): boolean {
    return this.segments.some(({ segment }) => segment.encodedFacts(kind).length > 0)
  }

  private segmentOf(file: number): Segment {
    let at = this.firstFiles.length - 1
    while (this.firstFiles[at]! > file) at--
    return this.segments[at]!.segment
  }

  private encodedFact(kind: keyof FileFacts, file: number): string {
    return file < 0 ? '' : (this.segmentOf(file).encodedFacts(kind)[this.rows[file]!] ?? '')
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
