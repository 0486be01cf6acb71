import { sumOf } from '../../../util/collections.js'
import { IntList } from '../../../util/int-list.js'
import type { Sections } from './container.js'
import { MOST_POSTING_BYTES, PostingsEncoder } from './postings-encoder.js'
import { decodeList, type PostingsReader } from './postings-reader.js'

export interface PostingsPart {
  reader: PostingsReader
  /** The new number of each unit, ascending across all parts; -1 for one to drop. */
  units: Int32Array
}

/** Walks the sorted dictionaries side by side, so that no more than one term's postings are decoded at a time. */
export function mergePostings(parts: readonly PostingsPart[]): Sections {
  const cursors = parts.map((part) => new Cursor(part))
  const encoder = new PostingsEncoder(sumOf(cursors, ({ mostBytes }) => mostBytes))
  const scratch = new IntList()
  for (;;) {
    let key = Infinity
    for (const cursor of cursors) if (cursor.key < key) key = cursor.key
    if (key === Infinity) return encoder.sections()
    for (const cursor of cursors) if (cursor.key === key) cursor.passOn(encoder, scratch)
    encoder.endTerm(key)
  }
}

class Cursor {
  /** The current term's key, unsigned. It is infinite past the last term. */
  key = Infinity
  /** Dropping units never lengthens a list. Only its first gap grows, by the units of the parts before. */
  readonly mostBytes: number
  private readonly dictionary: Int32Array
  private readonly bytes: Uint8Array
  private readonly units: Int32Array
  private at = -2

  constructor({ reader, units }: PostingsPart) {
    const { dictionary, bytes } = reader.all()
    this.dictionary = dictionary
    this.bytes = bytes
    this.units = units
    this.mostBytes = bytes.length + (MOST_POSTING_BYTES * dictionary.length) / 2
    this.advance()
  }

  passOn(encoder: PostingsEncoder, scratch: IntList): void {
    const { dictionary, units, at } = this
    scratch.length = 0
    decodeList(this.bytes, dictionary[at + 1]!, dictionary[at + 3]!, scratch, 0)
    const { values, length } = scratch
    for (let posting = 0; posting < length; posting += 2) {
      const unit = units[values[posting]!]!
      if (unit >= 0) encoder.add(unit, values[posting + 1]!)
    }
    this.advance()
  }

  private advance(): void {
    this.at += 2
    this.key = this.at < this.dictionary.length - 2 ? this.dictionary[this.at]! >>> 0 : Infinity
  }
}
