import type { Text } from '../../languages/scanner/text.js'
import { groupBy } from '../group-by.js'
import { IntList } from '../int-list.js'
import { Vocabulary } from '../vocabulary.js'
import type { Sections } from './container.js'
import { bucketOf, BUCKET_COUNT, MOST_COUNTED } from './postings-reader.js'

/** Collects how often each term occurs in each unit: a chunk of a file, or a commit. */
export class PostingsWriter {
  readonly vocabulary = new Vocabulary()
  /** Each posting's term, and its unit and count packed into one integer. */
  private readonly terms = new IntList(1 << 16)
  private readonly postings = new IntList(1 << 16)
  /** By term, one past the position of its latest posting. */
  private readonly latest = new IntList()
  private readonly scratch = new IntList()

  /** For any one term, units must come in ascending order. */
  add(term: number, unit: number, count = 1): void {
    while (this.latest.length <= term) this.latest.push(0)
    const latest = this.latest.values[term]! - 1
    const posting = latest < 0 ? -1 : this.postings.values[latest]!
    if (posting >> 6 === unit) {
      if ((posting & MOST_COUNTED) < MOST_COUNTED) this.postings.values[latest] = posting + 1
      return
    }
    this.terms.push(term)
    this.postings.push((unit << 6) | count)
    this.latest.values[term] = this.postings.length
  }

  /** Adds each body term of the text from `from` up to `to`, and gives their number. */
  addText(text: Text, from: number, to: number, unit: number): number {
    const { scratch } = this
    scratch.length = 0
    this.vocabulary.scan(text, from, to, scratch)
    const terms = scratch.values
    for (let at = 0; at < scratch.length; at++) this.add(terms[at]!, unit)
    return scratch.length
  }

  addKey(key: number, unit: number): void {
    this.add(this.vocabulary.numberOf(key), unit)
  }

  /** The sections that `PostingsReader` reads. */
  encode(): Sections {
    const keys = this.vocabulary.keys.view()
    const buckets = groupBy(
      keys.map(bucketOf),
      keys.map((_, term) => term),
      BUCKET_COUNT,
    )
    const byTerm = groupBy(this.terms.view(), this.postings.view(), keys.length)
    const dictionary = new Int32Array(2 * keys.length + 2)
    const bytes = new Uint8Array(5 * this.postings.length)
    let length = 0
    buckets.values.forEach((term, position) => {
      dictionary[2 * position] = keys[term]!
      length = encodeList(byTerm.values, byTerm.starts[term]!, byTerm.starts[term + 1]!, bytes, length)
      dictionary[2 * position + 3] = length
    })
    return { buckets: buckets.starts, dictionary, postings: bytes.subarray(0, length) }
  }
}

/** A posting is a varint of the gap to the last unit, whose lowest bit says that a count follows. */
function encodeList(postings: Int32Array, from: number, to: number, bytes: Uint8Array, offset: number): number {
  let length = offset
  let previous = 0
  for (let at = from; at < to; at++) {
    const unit = postings[at]! >> 6
    const count = postings[at]! & MOST_COUNTED
    let value = ((unit - previous) << 1) | Number(count > 1)
    for (; value > 127; value >>>= 7) bytes[length++] = value | 128
    bytes[length++] = value
    if (count > 1) bytes[length++] = count
    previous = unit
  }
  return length
}
