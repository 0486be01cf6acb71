import { isSettled } from '../../indexing/refresh.js'
import { keep, kept } from '../../repo/remembered.js'
import type { Snapshot } from '../../repo/snapshot.js'
import type { Parsed } from './parse.js'
import type { Place } from './places.js'

const CACHE = 'notes'

/** What each file says. Only those that changed since the last call are read, and YAML is loaded only for them. */
export async function parsedAt(snapshot: Snapshot, places: readonly Place[]): Promise<Parsed[]> {
  const { cache, listing, reader, takenAt } = snapshot
  const content = kept(cache, CACHE, '')
  const known = new Map(content && (JSON.parse(content.toString()) as [string, Parsed][]))
  const keys = places.map(({ path, form }) => `${listing.files.get(path)!} ${form} ${path}`)
  if (known.size === keys.length && keys.every((key) => known.has(key))) return keys.map((key) => known.get(key)!)

  const { parseNote } = await import('./parse.js')
  const settled: [string, Parsed][] = []
  const all = places.map(({ path, form }, at) => {
    const key = keys[at]!
    const file = known.has(key) ? undefined : reader.unmasked(path)
    const parsed = file ? parseNote(path, file, form) : known.get(key)!
    if (!file || isSettled(file.changedAt, takenAt)) settled.push([key, parsed])
    return parsed
  })
  keep(cache, CACHE, '', Buffer.from(JSON.stringify(settled)))
  return all
}
