import { groupBy } from '../../../util/counting-sort.js'
import { IntList } from '../../../util/int-list.js'
import type { Text } from '../../../util/walkable.js'
import { Vocabulary } from '../terms/vocabulary.js'
import type { Sections } from './container.js'
import { MOST_POSTING_BYTES, PostingsEncoder } from './postings-encoder.js'

/** Counts stop here: BM25 no longer tells them apart. */
const MOST_COUNTED = 63

/** Collects how often each term occurs in each unit: a chunk of a file, or a commit. */
export class PostingsWriter {
  /** Each posting's term, and its unit and count packed into one integer. */
  private readonly terms = new IntList(1 << 16)
  private readonly postings = new IntList(1 << 16)
  /** By term, one past the position of its latest posting. */
  private readonly latest = new IntList()
  private readonly scratch = new IntList()

  constructor(readonly vocabulary = new Vocabulary()) {}

  get count(): number {
    return this.postings.length
  }

  /** For any one term, units must come in ascending order. */
  private add(term: number, unit: number): void {
    while (this.latest.length <= term) this.latest.push(0)
    const latest = this.latest.values[term]! - 1
    const posting = latest < 0 ? -1 : this.postings.values[latest]!
    if (posting >> 6 === unit) {
      if ((posting & MOST_COUNTED) < MOST_COUNTED) this.postings.values[latest] = posting + 1
      return
    }
    this.terms.push(term)
    this.postings.push((unit << 6) | 1)
    this.latest.values[term] = this.postings.length
  }

  /** Adds each body term of the text from `from` up to `to`, and gives their number. A unit has one such text. */
  addText(text: Text, from: number, to: number, unit: number): number {
    const { scratch, vocabulary } = this
    scratch.length = 0
    vocabulary.scan(text, from, to, scratch)
    while (this.latest.length < vocabulary.keys.length) this.latest.push(0)
    this.terms.reserve(scratch.length)
    this.postings.reserve(scratch.length)
    const [found, latest, terms, postings] = [
      scratch.values,
      this.latest.values,
      this.terms.values,
      this.postings.values,
    ]
    // Its position tells whether a posting is this unit's. To look at an old one would miss the processor's cache.
    const first = this.count
    let next = first
    for (let at = 0; at < scratch.length; at++) {
      const term = found[at]!
      const position = latest[term]! - 1
      if (position < first) {
        terms[next] = term
        postings[next] = (unit << 6) | 1
        latest[term] = ++next
      } else if ((postings[position]! & MOST_COUNTED) < MOST_COUNTED) postings[position]!++
    }
    this.terms.length = this.postings.length = next
    return scratch.length
  }

  addKey(key: number, unit: number): void {
    this.add(this.vocabulary.numberOf(key), unit)
  }

  encode(): Sections {
    const { vocabulary } = this
    const { starts, values } = groupBy(this.terms.view(), this.postings.view(), vocabulary.keys.length)
    const encoder = new PostingsEncoder(MOST_POSTING_BYTES * this.count)
    const keys = usedKeys(vocabulary.keys.view(), starts)
    for (let position = 0; position < keys.length; position++) {
      const term = vocabulary.numberOf(keys[position]!)
      addAll(encoder, values, starts[term]!, starts[term + 1]!)
      encoder.endTerm(keys[position]!)
    }
    return encoder.sections()
  }
}

/** In the order of unsigned numbers. A vocabulary may have served other writers before, so some have no postings here. */
function usedKeys(keys: Int32Array, starts: Int32Array): Int32Array {
  const used = new Uint32Array(keys.length)
  let count = 0
  for (let term = 0; term < keys.length; term++) if (starts[term]! < starts[term + 1]!) used[count++] = keys[term]!
  return new Int32Array(used.subarray(0, count).sort().buffer, 0, count)
}

function addAll(encoder: PostingsEncoder, postings: Int32Array, from: number, to: number): void {
  for (let at = from; at < to; at++) encoder.add(postings[at]! >> 6, postings[at]! & MOST_COUNTED)
}
