import { closeSync, openSync, readSync } from 'node:fs'
import { crc32, FORMAT } from '../../../repo/cache/checksum.js'

/**
 * A cache file of named sections that are read by offset. Each page has a checksum, so damage is noticed
 * in whatever a query reads, without reading the rest.
 *
 *     preamble: magic, header length, page count, checksum of header and page checksums
 *     header (JSON), page checksums, pages
 */
const MAGIC = 0x78646372
const PREAMBLE_BYTES = 16
const PAGE_BYTES = 2048
const LARGEST_HEADER = 1 << 20

export class DamagedCacheError extends Error {}

export type Labels = Partial<Record<string, string>>
export type Sections = Record<string, ArrayBufferView | readonly string[]>

interface Header {
  format: string
  labels: Labels
  bytes: number
  sections: Partial<Record<string, [start: number, length: number]>>
}

export function encodeContainer(labels: Labels, sections: Sections): Buffer {
  const header: Header = { format: FORMAT, labels, bytes: 0, sections: {} }
  const parts = Object.entries(sections).flatMap(([name, content]) => {
    const part = ArrayBuffer.isView(content)
      ? bytesOf(content)
      : Buffer.from(content.map((text) => `${text}\0`).join(''))
    header.sections[name] = [header.bytes, part.length]
    // Integers can then be used where they lie.
    const padding = Buffer.alloc(-part.length & 3)
    header.bytes += part.length + padding.length
    return [part, padding]
  })
  const json = Buffer.from(JSON.stringify(header))
  const pageCount = Math.ceil(header.bytes / PAGE_BYTES)
  const bodyStart = PREAMBLE_BYTES + json.length + 4 * pageCount
  const file = Buffer.concat([Buffer.alloc(PREAMBLE_BYTES), json, Buffer.alloc(4 * pageCount), ...parts])
  for (let page = 0; page < pageCount; page++) {
    const start = bodyStart + page * PAGE_BYTES
    file.writeUInt32LE(crc32(file.subarray(start, start + PAGE_BYTES)), PREAMBLE_BYTES + json.length + 4 * page)
  }
  const preamble = [MAGIC, json.length, pageCount, crc32(file.subarray(PREAMBLE_BYTES, bodyStart))]
  preamble.forEach((value, position) => file.writeUInt32LE(value, 4 * position))
  return file
}

export class Container {
  readonly labels: Labels
  /** The checksum of the whole container. */
  readonly checksum: number
  private readonly header: Header
  private readonly checksums: Buffer
  private readonly bodyStart: number
  /** The longest run read so far from each page on. */
  private readonly runs = new Map<number, Buffer>()

  private constructor(private readonly source: Buffer | number) {
    const preamble = this.fetch(0, PREAMBLE_BYTES)
    const [magic, headerBytes = 0, pageCount = 0, checksum = 0] = [0, 4, 8, 12].map((at) => preamble.readUInt32LE(at))
    if (magic !== MAGIC || headerBytes > LARGEST_HEADER || pageCount > 4 * LARGEST_HEADER) throw new DamagedCacheError()
    const front = this.fetch(PREAMBLE_BYTES, headerBytes + 4 * pageCount)
    if (crc32(front) !== checksum) throw new DamagedCacheError()
    this.header = JSON.parse(front.toString('utf8', 0, headerBytes)) as Header
    if (this.header.format !== FORMAT) throw new DamagedCacheError()
    this.labels = this.header.labels
    this.checksum = checksum
    this.checksums = front.subarray(headerBytes)
    this.bodyStart = PREAMBLE_BYTES + front.length
  }

  static of(bytes: Buffer): Container {
    return new Container(bytes)
  }

  /** Undefined when the file is missing, damaged or from another version. An open file outlives its replacement. */
  static open(file: string): Container | undefined {
    let descriptor: number | undefined
    try {
      descriptor = openSync(file, 'r')
      return new Container(descriptor)
    } catch {
      if (descriptor !== undefined) closeSync(descriptor)
      return undefined
    }
  }

  get size(): number {
    return this.bodyStart + this.header.bytes
  }

  bytes(section: string, offset = 0, length?: number): Buffer {
    const place = this.header.sections[section]
    if (!place) throw new DamagedCacheError()
    const start = place[0] + offset
    const end = start + (length ?? place[1] - offset)
    if (typeof this.source !== 'number') return this.source.subarray(this.bodyStart + start, this.bodyStart + end)
    const first = Math.floor(start / PAGE_BYTES)
    const pages = this.pages(first, Math.max(Math.ceil(end / PAGE_BYTES), first))
    return pages.subarray(start - first * PAGE_BYTES, end - first * PAGE_BYTES)
  }

  integers(section: string): Int32Array {
    const bytes = this.bytes(section)
    const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes)
    return new Int32Array(aligned.buffer, aligned.byteOffset, bytes.length / 4)
  }

  strings(section: string): string[] {
    return this.bytes(section).toString().split('\0').slice(0, -1)
  }

  /** All of the file, with every page checked. */
  whole(): Buffer {
    return Buffer.concat([this.fetch(0, this.bodyStart), this.pages(0, this.checksums.length / 4)])
  }

  close(): void {
    if (typeof this.source === 'number') closeSync(this.source)
  }

  private pages(first: number, end: number): Buffer {
    const length = Math.min(end * PAGE_BYTES, this.header.bytes) - first * PAGE_BYTES
    const known = this.runs.get(first)
    if (known && known.length >= length) return known
    const run = this.fetch(this.bodyStart + first * PAGE_BYTES, length)
    for (let page = first, at = 0; page < end; page++, at += PAGE_BYTES) {
      const bytes = new Uint8Array(run.buffer, run.byteOffset + at, Math.min(PAGE_BYTES, length - at))
      if (crc32(bytes) !== this.checksums.readUInt32LE(4 * page)) throw new DamagedCacheError()
    }
    this.runs.set(first, run)
    return run
  }

  private fetch(start: number, length: number): Buffer {
    if (typeof this.source !== 'number') return this.source.subarray(start, start + length)
    const bytes = Buffer.allocUnsafe(length)
    if (readSync(this.source, bytes, 0, length, start) !== length) throw new DamagedCacheError()
    return bytes
  }
}

function bytesOf(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength)
}
