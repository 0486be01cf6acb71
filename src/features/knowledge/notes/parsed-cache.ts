import { isSettled } from '../../../code/index/store/segment.js'
import type { Problem } from '../../../output/problems.js'
import { readCache, writeCache } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import type { NoteLocation } from './locations.js'
import { isRetired, type Note, type NoteEntry } from './note.js'
import type { ParsedNote } from './parse.js'

const CACHE = 'notes'

/** What each file says. Only those that changed since the last call are read, and YAML is loaded only for them. */
export async function notesAt(
  snapshot: Snapshot,
  places: readonly NoteLocation[],
): Promise<{ notes: Note[]; problems: Problem[] }> {
  const keys = places.map(({ path, form }) => `${snapshot.listing.files.get(path)!} ${form} ${path}`)
  const known = decode(readCache(snapshot.cache, CACHE, ''))
  const isFresh = known.length === keys.length && known.every(({ row }, at) => row[0] === keys[at])
  const notes: Note[] = []
  const problems: Problem[] = []
  const all = isFresh ? known : await refreshed(snapshot, places, keys, known)
  all.forEach((stored, at) => {
    const { 1: own, 2: core } = stored.row
    problems.push(...own)
    if (core) notes.push(new StoredNote(places[at]!, core, stored))
  })
  return { notes, problems }
}

async function refreshed(
  { cache, reader, takenAt }: Snapshot,
  places: readonly NoteLocation[],
  keys: readonly string[],
  known: readonly StoredNotes[],
): Promise<StoredNotes[]> {
  const { parseNote } = await import('./parse.js')
  const byKey = new Map(known.map((stored) => [stored.row[0], stored]))
  const all = places.map(({ path, form }, at) => {
    if (byKey.has(keys[at]!)) return byKey.get(keys[at]!)!
    const content = reader.unmasked(path)
    return storedOf(isSettled(content.changedAt, takenAt) ? keys[at]! : '', parseNote(path, content, form))
  })
  writeCache(
    cache,
    CACHE,
    '',
    Buffer.concat([Buffer.from(`${JSON.stringify(all.map(({ row }) => row))}\n`), ...all.map(detailsOf)]),
  )
  return all
}

function decode(source: Buffer | undefined): StoredNotes[] {
  if (!source) return []
  let end = source.indexOf('\n') + 1
  return (JSON.parse(source.toString('utf8', 0, end)) as NoteRow[]).map((row) => ({
    row,
    source,
    start: (end += row[3]) - row[3],
  }))
}

/** What every call needs of every note. */
type Core = [
  NoteEntry['id'],
  NoteEntry['kind'],
  NoteEntry['status'],
  date: string,
  NoteEntry['paths'],
  NoteEntry['confidence'],
  NoteEntry['supersedes'],
  adr: 0 | 1,
]

/** What is needed of the few that are shown. It is most of the bytes, so it is decoded only then. */
type Details = Pick<NoteEntry, 'title' | 'tags' | 'summary' | 'mentions' | 'bodyRow' | 'digest'>

/** The cache is one line of these, and then the details of each in turn. */
export type NoteRow = [key: string, problems: Problem[], core: Core | null, detailBytes: number]

export interface StoredNotes {
  row: NoteRow
  source: Buffer
  start: number
}

function storedOf(key: string, { entry, problems }: ParsedNote): StoredNotes {
  if (!entry) return { row: [key, problems, null, 0], source: Buffer.alloc(0), start: 0 }
  const { id, kind, status, date = '', paths, confidence, supersedes, adr, ...details } = entry
  const source = Buffer.from(JSON.stringify(details satisfies Details))
  return {
    row: [key, problems, [id, kind, status, date, paths, confidence, supersedes, adr ? 1 : 0], source.length],
    source,
    start: 0,
  }
}

function detailsOf({ row, source, start }: StoredNotes): Buffer {
  return source.subarray(start, start + row[3])
}

class StoredNote implements Note {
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
  private readonly stored: StoredNotes
  private decoded: Details | undefined

  constructor({ path, governs }: NoteLocation, core: Core, stored: StoredNotes) {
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
