import { ROLES, type Role } from '../../../languages/shared/file-roles.js'
import { LEFT_OUT_REASONS, type LeftOutReason } from '../../../repo/files/listing.js'
import type { FileFacts } from '../../files/facts.js'
import type { Container } from './container.js'
import { PostingsReader } from './postings-reader.js'

/** A file's state is its position here: the role of an indexed file, or why it was left out. */
export const STATES: readonly (Role | LeftOutReason)[] = [...ROLES, ...LEFT_OUT_REASONS]

/** Added to the state of a file whose bytes are not its shown text in UTF-8: it is masked, a notebook or in another encoding. */
export const NOT_VERBATIM = 64
/** Added as well where that encoding is not known. */
export const NOT_UNICODE = 128

/** A key that no listing has, so the file is read again next time. */
export const UNSETTLED = '?'

/** A file written within one clock tick of the snapshot may differ from what its key describes. */
export function isSettled(changedAt: number, takenAt: number): boolean {
  const tickMs = changedAt % 1000 === 0 ? 2000 : 20
  return changedAt < takenAt - tickMs
}

/** What is kept of a file's ctime: the milliseconds, as far as 32 bits hold them. */
export function stampOf(changedAt: number): number {
  return changedAt | 0
}

/** An immutable index of some files. File `f` owns the chunks from `firstChunks[f]` up to `firstChunks[f + 1]`. */
export class Segment {
  readonly paths: string[]
  readonly keys: string[]
  readonly states: Int32Array
  readonly stamps: Int32Array
  readonly definitionCounts: Int32Array
  readonly firstChunks: Int32Array
  /** Each file's length in terms. */
  readonly fileLengths: Int32Array
  readonly chunkLengths: Int32Array
  readonly postings: PostingsReader
  private readonly encoded: Partial<Record<keyof FileFacts, string[]>> = {}

  constructor(readonly container: Container) {
    this.paths = container.strings('paths')
    this.keys = container.strings('keys')
    this.states = container.integers('states')
    this.stamps = container.integers('stamps')
    this.definitionCounts = container.integers('definitionCounts')
    this.firstChunks = container.integers('firstChunks')
    this.fileLengths = container.integers('fileLengths')
    this.chunkLengths = container.integers('chunkLengths')
    this.postings = new PostingsReader(container)
  }

  /** By file. It is empty where no file has a fact of this kind. */
  encodedFacts(kind: keyof FileFacts): readonly string[] {
    return (this.encoded[kind] ??= this.container.strings(kind))
  }
}

/** A segment, and which of its files are still as it saw them. */
export interface LiveSegment {
  segment: Segment
  live: Uint8Array
}

export function allOf(segment: Segment): LiveSegment {
  return { segment, live: new Uint8Array(segment.paths.length).fill(1) }
}
