import type { CodeIndex } from '../indexing/code-index.js'
import type { History } from '../indexing/history.js'
import type { Indexed } from '../indexing/with-index.js'
import { EVERY_PATH, type PathMatcher } from '../repo/path-matcher.js'

/** All that a ranking depends on, besides the task and the weights. */
export interface Corpus {
  index: CodeIndex
  history: History
  /** By file number, 1 for the files to search. */
  inScope: Uint8Array
  /** How many those are. */
  size: number
  /** Paths with uncommitted changes. */
  changed: ReadonlySet<string>
  /** As it was indexed. */
  textOf(path: string): string
}

export function scopeOf(index: CodeIndex, accepts: PathMatcher): Pick<Corpus, 'inScope' | 'size'> {
  const inScope = new Uint8Array(index.paths.length)
  if (accepts === EVERY_PATH) return { inScope: inScope.fill(1), size: inScope.length }
  let size = 0
  for (let file = 0; file < inScope.length; file++) size += inScope[file] = Number(accepts(index.paths[file]!))
  return { inScope, size }
}

/** One value for each file of the index. */
export type Column = Float64Array

export function newColumn({ index }: Corpus): Column {
  return new Float64Array(index.paths.length)
}

/** The files with the highest positive values. Ties go by path, so the order never depends on file numbers. */
export function leaders(
  { index }: Corpus,
  values: Column,
  count: number,
  accepts?: (file: number) => boolean,
): number[] {
  const ahead = (a: number, b: number): boolean =>
    values[a]! > values[b]! || (values[a] === values[b] && index.paths[a]! < index.paths[b]!)
  const best: number[] = []
  let floor = Number.MIN_VALUE
  for (let file = 0; file < values.length; file++) {
    if (values[file]! < floor || (best.length === count && !ahead(file, best[count - 1]!))) continue
    if (accepts && !accepts(file)) continue
    let at = Math.min(best.length, count - 1)
    for (; at > 0 && ahead(file, best[at - 1]!); at--) best[at] = best[at - 1]!
    best[at] = file
    if (best.length === count) floor = values[best[count - 1]!]!
  }
  return best
}

export function corpusOf({ snapshot, index, history }: Indexed, inScope: PathMatcher): Corpus {
  return {
    index,
    history,
    ...scopeOf(index, inScope),
    changed: snapshot.listing.changed,
    textOf: (path) => snapshot.reader.shownText(path),
  }
}
