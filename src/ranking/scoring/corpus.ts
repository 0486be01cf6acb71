import type { CodeIndex } from '../../code/index/code-index.js'
import type { History } from '../../code/index/history.js'
import { Field } from '../../code/index/terms/fields.js'
import type { IndexedTree } from '../../code/indexed-tree.js'
import { EVERY_PATH, type PathMatcher } from '../../repo/files/path-matcher.js'

/** All that a ranking depends on, besides the task and the weights. */
export interface Corpus {
  index: CodeIndex
  history: History
  /** By file number, 1 for the files to search. */
  inScope: Uint8Array
  /** How many files are in scope. */
  size: number
  /** Paths with uncommitted changes. */
  changed: ReadonlySet<string>
  /** A file's text, as it was indexed. */
  textOf(path: string): string
  /** Its lines; none for a file that cannot be read. */
  linesOf(path: string): readonly string[]
}

export function scopeOf(index: CodeIndex, accepts: PathMatcher): Pick<Corpus, 'inScope' | 'size'> {
  const inScope = new Uint8Array(index.paths.length)
  if (accepts === EVERY_PATH) return { inScope: inScope.fill(1), size: inScope.length }
  let size = 0
  for (let file = 0; file < inScope.length; file++) size += inScope[file] = Number(accepts(index.paths[file]!))
  return { inScope, size }
}

/** Whether a file in scope holds a term, in its text or its path. */
export function isKnown({ index, inScope }: Corpus, term: string): boolean {
  return [Field.name, Field.folder, Field.symbol, Field.body].some((field) =>
    index.filesWith(field, term).some((file) => inScope[file]),
  )
}

/** One value for each file of the index. */
export type Column = Float64Array

export function newColumn({ index }: Corpus): Column {
  return new Float64Array(index.paths.length)
}

/** The files with the highest positive values. Ties go by path, so the order never depends on file numbers. */
export function leaders(corpus: Corpus, values: Column, count: number, accepts?: (file: number) => boolean): number[] {
  return leadersAmong(corpus, values, count, undefined, accepts)
}

/** The same, of some files only. */
export function leadersAmong(
  { index }: Corpus,
  values: Column,
  count: number,
  files: readonly number[] | undefined,
  accepts?: (file: number) => boolean,
): number[] {
  const ahead = (a: number, b: number): boolean =>
    values[a]! > values[b]! || (values[a] === values[b] && index.paths[a]! < index.paths[b]!)
  const best: number[] = []
  const { length } = files ?? values
  let floor = Number.MIN_VALUE
  for (let next = 0; next < length; next++) {
    const file = files ? files[next]! : next
    if (values[file]! < floor || (best.length === count && !ahead(file, best[count - 1]!))) continue
    if (accepts && !accepts(file)) continue
    let at = Math.min(best.length, count - 1)
    for (; at > 0 && ahead(file, best[at - 1]!); at--) best[at] = best[at - 1]!
    best[at] = file
    if (best.length === count) floor = values[best[count - 1]!]!
  }
  return best
}

export function corpusOf({ snapshot, index, history }: IndexedTree, inScope: PathMatcher): Corpus {
  return {
    index,
    history,
    ...scopeOf(index, inScope),
    changed: snapshot.listing.changed,
    textOf: (path) => snapshot.reader.shownText(path),
    linesOf: (path) => snapshot.reader.lines(path) ?? [],
  }
}

/** The files in scope that hold one term, and how often. One instance is filled anew for each term. */
export class TermFiles {
  readonly files: Int32Array
  readonly counts: Int32Array
  length = 0
  /** How many chunks of those files hold it. */
  chunks = 0

  constructor(private readonly corpus: Corpus) {
    this.files = new Int32Array(corpus.inScope.length)
    this.counts = new Int32Array(corpus.inScope.length)
  }

  gather(postings: Int32Array): void {
    const { files, counts } = this
    const { inScope, index } = this.corpus
    const { chunkFiles } = index
    let length = 0
    let chunks = 0
    let last = -1
    for (let at = 0; at < postings.length; at += 2) {
      const file = chunkFiles[postings[at]!]!
      if (file < 0 || inScope[file] === 0) continue
      if (file !== last) {
        files[length] = last = file
        counts[length++] = 0
      }
      counts[length - 1]! += postings[at + 1]!
      chunks++
    }
    this.length = length
    this.chunks = chunks
  }
}
