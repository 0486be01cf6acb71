import type { IntList } from '../../../util/int-list.js'
import type { Container } from './container.js'

export const BUCKET_COUNT = 1 << 14

const ENTRY_BYTES = 8

export function bucketOf(key: number): number {
  return key >>> 18
}

/** Finds a term by its bucket in the dictionary, whose entries are a key and the offset of its postings. */
export class PostingsReader {
  private readonly buckets: Int32Array

  constructor(private readonly container: Container) {
    this.buckets = container.integers('buckets')
  }

  /** Appends a unit, plus `firstUnit`, and a count for each posting of the term. */
  read(key: number, into: IntList, firstUnit = 0): void {
    const first = this.buckets[bucketOf(key)]!
    const count = this.buckets[bucketOf(key) + 1]! - first
    if (count === 0) return
    const entries = this.container.bytes('dictionary', first * ENTRY_BYTES, (count + 1) * ENTRY_BYTES)
    const view = new DataView(entries.buffer, entries.byteOffset, entries.length)
    for (let at = 0; at < count * ENTRY_BYTES; at += ENTRY_BYTES) {
      if (view.getInt32(at, true) !== key) continue
      const start = view.getInt32(at + 4, true)
      const bytes = this.container.bytes('postings', start, view.getInt32(at + 4 + ENTRY_BYTES, true) - start)
      decodeList(bytes, 0, bytes.length, into, firstUnit)
    }
  }

  all(): { dictionary: Int32Array; bytes: Uint8Array } {
    return { dictionary: this.container.integers('dictionary'), bytes: this.container.bytes('postings') }
  }
}

export function decodeList(bytes: Uint8Array, from: number, to: number, into: IntList, firstUnit: number): void {
  into.reserve(2 * (to - from))
  const { values } = into
  let { length } = into
  let unit = firstUnit
  for (let at = from; at < to;) {
    let value = 0
    for (let shift = 0, byte = 128; byte > 127; shift += 7) {
      byte = bytes[at++]!
      value |= (byte & 127) << shift
    }
    values[length++] = unit += value >>> 1
    values[length++] = value & 1 ? bytes[at++]! : 1
  }
  into.length = length
}
