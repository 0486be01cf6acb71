import { PathSet } from '../globs.js'
import type { Catalogue } from './catalogue.js'
import { byConfidence, type Note } from './note.js'

export interface Governing {
  note: Note
  governs: (path: string) => boolean
}

/** The active notes that govern any of the paths. Those with the narrowest glob come first: they have most to say. */
export async function governing({ snapshot, active }: Catalogue, paths: Iterable<string>): Promise<Governing[]> {
  const set = new PathSet(snapshot.root, paths)
  const found: (Governing & { narrowness: number })[] = []
  for (const note of active) {
    const matches: (readonly string[])[] = []
    let narrowness = -1
    for (const pattern of note.paths) {
      const pending = set.matchedBy(pattern)
      const matched = pending instanceof Promise ? await pending : pending
      if (matched.length === 0) continue
      matches.push(matched)
      narrowness = Math.max(narrowness, narrownessOf(pattern))
    }
    if (matches.length > 0)
      found.push({ note, narrowness, governs: (path) => matches.some((paths) => paths.includes(path)) })
  }
  return found.sort((a, b) => b.narrowness - a.narrowness || byConfidence(a.note, b.note))
}

/** How many of its parts name a folder or a file in full. */
function narrownessOf(pattern: string): number {
  return pattern.split('/').filter((part) => /^(?!\.?$)[^*?]+$/.test(part)).length
}
