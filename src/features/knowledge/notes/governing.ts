import type { Catalogue } from './catalogue.js'
import { PathSet } from './globs.js'
import { byConfidence, type Note } from './note.js'

/** The active notes that govern any of the paths. Those with the narrowest glob come first: they have most to say. */
export async function governing(
  { snapshot, active }: Pick<Catalogue, 'snapshot' | 'active'>,
  paths: Iterable<string>,
): Promise<Note[]> {
  const set = new PathSet(snapshot.root, paths)
  const found: { note: Note; narrowness: number }[] = []
  for (const note of active) {
    let narrowness = -1
    for (const pattern of note.paths) {
      if (narrowness >= 0 && narrownessOf(pattern) <= narrowness) continue
      const matched = set.matchedBy(pattern)
      if ((matched instanceof Promise ? await matched : matched).length > 0) narrowness = narrownessOf(pattern)
    }
    if (narrowness >= 0) found.push({ note, narrowness })
  }
  return found.sort((a, b) => b.narrowness - a.narrowness || byConfidence(a.note, b.note)).map(({ note }) => note)
}

/** How many of its parts name a folder or a file in full. */
function narrownessOf(pattern: string): number {
  return pattern.split('/').filter((part) => /^(?!\.?$)[^*?]+$/.test(part)).length
}
