import { LANGUAGES, pathsIn } from '../../languages/lookup.js'
import type { Import } from '../../languages/shared/imports.js'
import { Link } from '../../languages/shared/links.js'
import { crc32 } from '../../repo/cache/checksum.js'
import { cached, dropCache } from '../../repo/files/cached.js'
import { firstNotBefore } from '../../util/bisect.js'
import { holds, parentOf } from '../../util/paths.js'
import type { CodeIndex } from '../index/code-index.js'
import { pathsOf, type GraphInput } from './input.js'

const LINKED_BY_DEFINITIONS = pathsIn(LANGUAGES.filter(({ modules }) => modules?.linksByDefinitions))

/**
 * What depends on node `n` lies from `starts[n]` up to `starts[n + 1]` in the next three. `unanswered` has the files
 * that could not tell what the installed packages need.
 */
export type Columns = Record<'starts' | 'dependents' | 'kinds' | 'imports' | 'tests' | 'unanswered', Int32Array>

export interface Dependent {
  node: number
  kind: Link
  /** The position of the link's import among the dependent's imports, or -1 for a link that is no import. */
  importNumber: number
}

/** The import graph turned round, with the links that no import shows. A file's node is its place in `paths`. */
export class Links {
  private constructor(
    readonly paths: readonly string[],
    readonly columns: Columns,
    private readonly index: CodeIndex,
    /** Changes with all that the links rest on. */
    readonly key: string,
  ) {}

  /**
   * Cached until a path, an import, a quoted name or a config that they rest on changes. Most edits change none.
   * `surroundings` stands for the input besides the index.
   */
  static async open(input: GraphInput, surroundings: string): Promise<Links> {
    const paths = pathsOf(input)
    // The key takes a look at every file, which is spared for as long as the index stays the same.
    const version = input.index.version()
    const findKey = (): string => String(crc32(keyOf(input, paths) + surroundings))
    const key =
      version === undefined ? findKey() : await cached(input.snapshot, 'links-key', version + surroundings, findKey)
    // The key stands for all paths, so the thousands of looks for a config need not be taken again.
    const has = (path: string): boolean => input.snapshot.listing.has(path)
    const stored = await cached(input.snapshot, 'links', key, async (files) =>
      convertColumns(await (await import('./gather.js')).gatherLinks(input, { ...files, has }), (column) =>
        Buffer.from(column.buffer, column.byteOffset, column.byteLength).toString('base64'),
      ),
    )
    const columns = convertColumns(stored, (text) => new Int32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer))
    return new Links(paths, columns, input.index, `${key} ${stored.unanswered}`)
  }

  /** Drops the cached links if they lack what can be told by now about the installed packages of a changed file. */
  async dropIfOutdated(input: GraphInput, changed: readonly string[]): Promise<boolean> {
    for (const node of this.columns.unanswered) {
      const file = this.paths[node]!
      if (!changed.some((path) => holds(parentOf(file), path))) continue
      if (!(await (await import('./installed.js')).answersNow(input, file))) continue
      dropCache(input.snapshot.cache, 'links')
      return true
    }
    return false
  }

  /** How many files and groups the graph has. */
  get nodeCount(): number {
    return this.columns.starts.length - 1
  }

  nodeOf(path: string): number | undefined {
    const node = firstNotBefore(this.paths, path)
    return this.paths[node] === path ? node : undefined
  }

  /** The files that import one, by path. */
  importersOf(path: string): string[] {
    const target = this.nodeOf(path)
    return target === undefined ? [] : this.dependentsOf(target, Link.import).map(({ node }) => this.paths[node]!)
  }

  /** The files that depend on one directly, by links up to the given kind. */
  dependentsOf(target: number, last: Link): Dependent[] {
    const { starts, dependents, kinds, imports } = this.columns
    const found: Dependent[] = []
    const targets = new Set([target])
    for (const each of targets) {
      for (let at = starts[each]!; at < starts[each + 1]!; at++) {
        const [node, kind] = [dependents[at]!, kinds[at] as Link]
        if (kind === Link.member) targets.add(node)
        else if (kind <= last && node !== target) found.push({ node, kind, importNumber: imports[at]! })
      }
    }
    return found
  }

  importOf({ node, importNumber }: Dependent): Import | undefined {
    return importNumber < 0 ? undefined : this.index.fact('imports', this.paths[node]!)[importNumber]
  }
}

function keyOf({ snapshot, index }: GraphInput, paths: readonly string[]): string {
  const stateOf = (path: string): string | undefined => index.roles[index.fileOf(path) ?? -1] ?? index.leftOut.get(path)
  const restsOnDefinitions = paths.some((path) => LINKED_BY_DEFINITIONS.test(path))
  return [
    paths.join('\0'),
    paths.map(stateOf).join(),
    index.linkFingerprint(paths),
    restsOnDefinitions ? (index.version() ?? snapshot.takenAt) : '',
  ].join('\n')
}

function convertColumns<From, To>(
  columns: Record<keyof Columns, From>,
  convert: (column: From) => To,
): Record<keyof Columns, To> {
  const entries = Object.entries(columns).map(([name, column]) => [name, convert(column)])
  return Object.fromEntries(entries) as Record<keyof Columns, To>
}
