import type { Repository } from '../../config/repository.js'
import { ROOT } from '../../repo/folders.js'
import type { Snapshot } from '../../repo/snapshot.js'
import { commaSeparated, PathSet } from '../globs.js'

export interface Focus {
  /** The files in focus. One that is still to be written is among them. */
  files: string[]
  /** The first file of each path. */
  firstFiles: string[]
  words: string
}

/** A glob, or a file in a folder. */
const SURELY_A_PATH = /\*|^[\w@.][^/]*\/.*\.\w+$/

/** `cart.ts` and `Node.js` count both as paths and as words. */
const PERHAPS_A_PATH = /^[\w@.][^:./]*[./][^:]*[\w/]$/

export async function focusOf(repository: Repository, snapshot: Snapshot, written: readonly string[]): Promise<Focus> {
  const exists = (item: string): boolean => repository.hasPath(item)
  const split = (items: readonly string[], at: (item: string) => string[]): string[] =>
    items.flatMap((item) => (exists(item) ? [item] : at(item)))
  const files = new Set<string>()
  const firstFiles: string[] = []
  const words: string[] = []
  for (const item of split(split(written, commaSeparated), (phrase) => phrase.split(/\s+/))) {
    const name = exists(item) ? item : item.replace(/^file:|:\d[\d:-]{0,40}$|#[^]*/g, '')
    const isSurelyAPath = exists(name) || SURELY_A_PATH.test(name)
    if (!isSurelyAPath) words.push(item)
    if (!isSurelyAPath && !PERHAPS_A_PATH.test(name)) continue
    const held = await filesAt(snapshot, repository.pathOf(name) || ROOT)
    firstFiles.push(...held.slice(0, 1))
    for (const file of held) files.add(file)
  }
  return { files: [...files], firstFiles, words: words.join(' ').trim() }
}

async function filesAt({ root, listing }: Snapshot, path: string): Promise<readonly string[]> {
  if (listing.folders.has(path)) return listing.filesIn(path)
  return path.includes('*') ? new PathSet(root, listing.files.keys()).matchedBy(path) : [path]
}
