import type { Problem } from '../../receipt/problems.js'
import { isRetired, type Entry, type Note } from './note.js'
import type { Parsed } from './parse.js'
import type { Place } from './places.js'

/** What every call needs of every note. */
type Core = [
  Entry['id'],
  Entry['kind'],
  Entry['status'],
  date: string,
  Entry['paths'],
  Entry['confidence'],
  Entry['supersedes'],
  adr: 0 | 1,
]

/** What is needed of the few that are shown. It is most of the bytes, so it is decoded only then. */
type Details = Pick<Entry, 'title' | 'tags' | 'summary' | 'mentions' | 'bodyRow' | 'digest'>

/** The cache is one line of these, and then the details of each in turn. */
export type Row = [key: string, problems: Problem[], core: Core | null, detailBytes: number]

export interface Stored {
  row: Row
  source: Buffer
  start: number
}

export function storedOf(key: string, { entry, problems }: Parsed): Stored {
  if (!entry) return { row: [key, problems, null, 0], source: Buffer.alloc(0), start: 0 }
  const { id, kind, status, date = '', paths, confidence, supersedes, adr, ...details } = entry
  const source = Buffer.from(JSON.stringify(details satisfies Details))
  return {
    row: [key, problems, [id, kind, status, date, paths, confidence, supersedes, adr ? 1 : 0], source.length],
    source,
    start: 0,
  }
}

export function detailsOf({ row, source, start }: Stored): Buffer {
  return source.subarray(start, start + row[3])
}

export class StoredNote implements Note {
  id: string
  readonly kind: Note['kind']
  status: string
  readonly date: string | undefined
  readonly paths: string[]
  readonly confidence: number
  readonly supersedes: string[]
  readonly adr: true | undefined
  readonly path: string
  ref: string
  active: boolean
  private readonly stored: Stored
  private decoded: Details | undefined

  constructor({ path, governs }: Place, core: Core, stored: Stored) {
    this.id = core[0]
    this.kind = core[1]
    this.status = core[2]
    this.date = core[3] || undefined
    this.paths = governs && core[4].length === 0 ? [governs] : core[4]
    this.confidence = core[5]
    this.supersedes = core[6]
    this.adr = core[7] ? true : undefined
    this.path = path
    this.ref = ''
    this.active = !isRetired(this.status)
    this.stored = stored
  }

  get title(): string {
    return this.details.title
  }
  get tags(): string[] {
    return this.details.tags
  }
  get summary(): string {
    return this.details.summary
  }
  get mentions(): string[] {
    return this.details.mentions
  }
  get bodyRow(): number {
    return this.details.bodyRow
  }
  get digest(): string {
    return this.details.digest
  }

  private get details(): Details {
    return (this.decoded ??= JSON.parse(detailsOf(this.stored).toString()) as Details)
  }
}
