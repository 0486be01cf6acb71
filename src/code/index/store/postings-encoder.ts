import { IntList } from '../../../util/int-list.js'
import type { Sections } from './container.js'
import { bucketOf, BUCKET_COUNT } from './postings-reader.js'

/** A varint of at most four bytes, and a count. */
export const MOST_POSTING_BYTES = 5

/** Writes the sections that `PostingsReader` reads. Terms come in the order of their unsigned keys. */
export class PostingsEncoder {
  private readonly bytes: Uint8Array
  private readonly dictionary = new IntList()
  private readonly buckets = new Int32Array(BUCKET_COUNT + 1)
  private length = 0
  private termStart = 0
  private previous = 0

  constructor(mostBytes: number) {
    this.bytes = new Uint8Array(mostBytes)
  }

  /** A posting is a varint of the gap to the last unit, whose lowest bit says that a count follows. */
  add(unit: number, count: number): void {
    const { bytes } = this
    let { length } = this
    let value = ((unit - this.previous) << 1) | (count > 1 ? 1 : 0)
    for (; value > 127; value >>>= 7) bytes[length++] = value | 128
    bytes[length++] = value
    if (count > 1) bytes[length++] = count
    this.length = length
    this.previous = unit
  }

  /** Files the postings since the last call under a key. A term without any is left out. */
  endTerm(key: number): void {
    if (this.length === this.termStart) return
    this.dictionary.push(key)
    this.dictionary.push(this.termStart)
    this.buckets[bucketOf(key) + 1]!++
    this.termStart = this.length
    this.previous = 0
  }

  sections(): Sections {
    const { buckets, dictionary, length } = this
    for (let bucket = 0; bucket < BUCKET_COUNT; bucket++) buckets[bucket + 1]! += buckets[bucket]!
    // One more entry says where the last term's postings end.
    dictionary.push(0)
    dictionary.push(length)
    return { buckets, dictionary: dictionary.view(), postings: this.bytes.subarray(0, length) }
  }
}
