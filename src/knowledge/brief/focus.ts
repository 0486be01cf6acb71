import type { Repository } from '../../config/repository.js'
import { holds, ROOT } from '../../repo/folders.js'
import type { Snapshot } from '../../repo/snapshot.js'
import { commaSeparated, PathSet } from '../globs.js'

export interface Focus {
  /** The files in focus. One that is still to be written is among them. */
  files: string[]
  /** The first file of each path. */
  firstFiles: string[]
  words: string
}

/** What exists is a path, and so is what has the shape of one. `Node.js` has that shape too, so it is also a word. */
export async function focusOf(
  repository: Repository,
  { root, listing }: Snapshot,
  written: readonly string[],
): Promise<Focus> {
  const exists = (item: string): boolean => item !== '' && repository.holds(item)
  const split = (items: readonly string[], at: (item: string) => string[]): string[] =>
    items.flatMap((item) => (exists(item) ? [item] : at(item)))
  const files = new Set<string>()
  const firstFiles: string[] = []
  const words: string[] = []
  for (const item of split(split(written, commaSeparated), (phrase) => phrase.split(/\s+/))) {
    const name = exists(item) ? item : item.replace(/^file:|(?::\d[\d:-]*|#.*)$/g, '')
    const isGlob = !exists(name) && /\*/.test(name)
    if (!exists(name) && !isGlob && !/\/.*\.\w+$/.test(name)) words.push(item)
    if (!exists(name) && !isGlob && !/^[\w@.][^:]*[./][^:]*[\w/]$/.test(name)) continue
    const path = repository.pathOf(name) || ROOT
    const all = listing.files.keys()
    const held = isGlob
      ? await new PathSet(root, all).matchedBy(path)
      : listing.folders.has(path)
        ? [...all].filter((file) => holds(path, file))
        : [path]
    firstFiles.push(...held.slice(0, 1))
    for (const file of held) files.add(file)
  }
  return { files: [...files], firstFiles, words: words.join(' ').trim() }
}
