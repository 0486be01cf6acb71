import { pathMatcher } from '../../../repo/files/path-matcher.js'
import { startingWith } from '../../../util/bisect.js'
import { memoised } from '../../../util/collections.js'
import { spellingsOf } from '../../../util/paths.js'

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

  /** The paths that a pattern matches, as for every glob of ours. Most patterns are settled at once, without a promise. */
  readonly matchedBy = memoised((pattern): readonly string[] | Promise<readonly string[]> => {
    const possible = this.candidatesFor(pattern)
    if (possible.length === 0 || (possible.length === 1 && possible[0] === pattern)) return possible
    return pathMatcher(this.root, [pattern]).then((matches) => possible.filter(matches))
  })

  /** Whatever else a pattern means, a match holds its plain start, and the plain runs between its stars. */
  private candidatesFor(written: string): readonly string[] {
    const pattern = written.replace(/^\.?\//, '').replace(/\/$/, '')
    if (pattern === '.' || pattern.includes('\\') || spellingsOf(pattern).length > 1) return this.sorted
    const plain = pattern.split(/[@+!?*]?\(|[[{|"]/, 1)[0]!
    if (plain === pattern && /^[^*?/]*\/[^*?]*$/.test(pattern)) return startingWith(this.sorted, pattern)
    const runs = plain.split(/[*?/]+/)
    const start = pattern.includes('/') ? plain.split(/\/?[*?]/, 1)[0]! : ''
    const possible = start ? startingWith(this.sorted, start) : this.sorted
    return possible.filter((path) => runs.every((run) => path.includes(run)))
  }
}
