import { PathSet } from '../globs.js'
import type { Catalogue } from './catalogue.js'
import { byConfidence, type Note } from './note.js'

export interface Governing {
  note: Note
  /** Which of the paths it governs. */
  paths: ReadonlySet<string>
}

/** The active notes that govern any of the paths. Those with the narrowest glob come first: they have most to say. */
export async function governing({ snapshot, active }: Catalogue, paths: Iterable<string>): Promise<Governing[]> {
  const set = new PathSet(snapshot.root, paths)
  const found: (Governing & { narrowness: number })[] = []
  for (const note of active) {
    const governed = new Set<string>()
    let narrowness = -1
    for (const pattern of note.paths) {
      const matched = await set.matchedBy(pattern)
      if (matched.length > 0) narrowness = Math.max(narrowness, narrownessOf(pattern))
      for (const path of matched) governed.add(path)
    }
    if (narrowness >= 0) found.push({ note, paths: governed, narrowness })
  }
  return found.sort((a, b) => b.narrowness - a.narrowness || byConfidence(a.note, b.note))
}

/** How many of its parts name a folder or a file in full. */
function narrownessOf(pattern: string): number {
  return pattern.split('/').filter((part) => /^(?!\.?$)[^*?]+$/.test(part)).length
}
