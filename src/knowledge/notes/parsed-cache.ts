import { isSettled } from '../../indexing/segment.js'
import type { Problem } from '../../receipt/problems.js'
import { keep, kept } from '../../repo/remembered.js'
import type { Snapshot } from '../../repo/snapshot.js'
import type { Note } from './note.js'
import type { Place } from './places.js'
import { detailsOf, StoredNote, storedOf, type Row, type Stored } from './stored-note.js'

const CACHE = 'notes'

/** What each file says. Only those that changed since the last call are read, and YAML is loaded only for them. */
export async function notesAt(
  snapshot: Snapshot,
  places: readonly Place[],
): Promise<{ notes: Note[]; problems: Problem[] }> {
  const keys = places.map(({ path, form }) => `${snapshot.listing.files.get(path)!} ${form} ${path}`)
  const known = decode(kept(snapshot.cache, CACHE, ''))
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
  places: readonly Place[],
  keys: readonly string[],
  known: readonly Stored[],
): Promise<Stored[]> {
  const { parseNote } = await import('./parse.js')
  const byKey = new Map(known.map((stored) => [stored.row[0], stored]))
  const all = places.map(({ path, form }, at) => {
    if (byKey.has(keys[at]!)) return byKey.get(keys[at]!)!
    const content = reader.unmasked(path)
    return storedOf(isSettled(content.changedAt, takenAt) ? keys[at]! : '', parseNote(path, content, form))
  })
  keep(
    cache,
    CACHE,
    '',
    Buffer.concat([Buffer.from(`${JSON.stringify(all.map(({ row }) => row))}\n`), ...all.map(detailsOf)]),
  )
  return all
}

function decode(source: Buffer | undefined): Stored[] {
  if (!source) return []
  let end = source.indexOf('\n') + 1
  return (JSON.parse(source.toString('utf8', 0, end)) as Row[]).map((row) => ({
    row,
    source,
    start: (end += row[3]) - row[3],
  }))
}
