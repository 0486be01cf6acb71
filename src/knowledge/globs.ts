import { memoised } from '../repo/memoised.js'
import { pathMatcher } from '../repo/path-matcher.js'
import { startingWith } from '../repo/sorted.js'

/** A comma between braces belongs to its glob. */
export function commaSeparated(lists: string | readonly string[] = []): string[] {
  const items = [lists].flat().flatMap((list) => list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [])
  return [...new Set(items.map((item) => item.trim()).filter(Boolean))]
}

/** Some paths, to be tried against the globs of thousands of notes. Compiling them all would outlast the query. */
export class PathSet {
  private readonly sorted: string[]

  constructor(
    private readonly root: string,
    paths: Iterable<string>,
  ) {
    this.sorted = [...paths].sort()
  }

  /** The paths that a pattern matches, as for every glob of ours. */
  readonly matchedBy = memoised(async (pattern): Promise<string[]> => {
    const possible = this.candidatesFor(pattern)
    return possible.length === 0 ? [] : possible.filter(await pathMatcher(this.root, [pattern]))
  })

  /** Whatever else a pattern means, a match holds its plain start, and the plain runs between its stars. */
  candidatesFor(written: string): readonly string[] {
    const pattern = written.replace(/^\.?\//, '').replace(/\/$/, '')
    if (pattern === '.' || pattern.includes('\\')) return this.sorted
    const plain = pattern.split(/[@+!?*]?\(|[[{|"]/, 1)[0]!
    const runs = plain.split(/[*?/]+/)
    const start = pattern.includes('/') ? plain.split(/\/?[*?]/, 1)[0]! : ''
    const possible = start ? startingWith(this.sorted, start) : this.sorted
    return possible.filter((path) => runs.every((run) => path.includes(run)))
  }
}
