import { importsByNumber } from '../../indexing/file-facts.js'
import type { Import } from '../../languages/imports/statements.js'
import { memoised } from '../../repo/memoised.js'
import { remembered } from '../../repo/remembered.js'
import { firstNotBefore } from '../../repo/sorted.js'
import { pathsOf, type Ground } from '../ground.js'
import { Link } from './kinds.js'

/** What depends on node `n` lies from `starts[n]` up to `starts[n + 1]` in the next three. */
export type Columns = Record<'starts' | 'dependents' | 'kinds' | 'imports' | 'tests', Int32Array>

export interface Dependent {
  node: number
  kind: Link
  /** Which of its imports this is, or -1. */
  importNumber: number
}

/** The import graph turned round, with the links that no import shows. A file's node is its place in `paths`. */
export class Links {
  private readonly importsIn = memoised((path) => importsByNumber(this.storedImports.get(path) ?? ''))

  private constructor(
    readonly paths: readonly string[],
    readonly columns: Columns,
    readonly storedImports: ReadonlyMap<string, string>,
  ) {}

  /** Kept until a path, an import, a quoted name or a config that they rest on changes. Most edits change none. */
  static async of(ground: Ground): Promise<Links> {
    const [paths, imports] = [pathsOf(ground), ground.index.stored('imports')]
    const stored = await remembered(ground.snapshot, 'links', keyOf(ground, paths, imports), async (files) =>
      mapped((await import('./gather.js')).gatherLinks(ground, files), (column) =>
        Buffer.from(column.buffer, column.byteOffset, column.byteLength).toString('base64'),
      ),
    )
    const columns = mapped(stored, (text) => new Int32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer))
    return new Links(paths, columns, imports)
  }

  /** Groups too. */
  get nodeCount(): number {
    return this.columns.starts.length - 1
  }

  nodeOf(path: string): number | undefined {
    const node = firstNotBefore(this.paths, path)
    return this.paths[node] === path ? node : undefined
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
    return importNumber < 0 ? undefined : this.importsIn(this.paths[node]!)(importNumber)
  }
}

function keyOf(
  { snapshot, index, layout, gone = [] }: Ground,
  paths: readonly string[],
  imports: ReadonlyMap<string, string>,
): string {
  const hints = index.stored('hints')
  const stateOf = (path: string): string | undefined => index.roles[index.fileOf(path) ?? -1] ?? index.leftOut.get(path)
  return [
    paths.join('\0'),
    paths.map(stateOf).join(),
    paths.map((path) => hints.get(path)).join('\0'),
    // An import that moves to another line leads where it did.
    paths
      .map((path) => imports.get(path))
      .join('\0\n')
      .replace(/^\d+/gm, ''),
    JSON.stringify([layout, gone, [...snapshot.listing.leftOut]]),
    // There, links also follow from what each file defines.
    paths.some((path) => /\.(?:java|kt|scala)$/.test(path)) ? (index.version() ?? snapshot.takenAt) : '',
  ].join('\n')
}

function mapped<From, To>(
  columns: Record<keyof Columns, From>,
  convert: (column: From) => To,
): Record<keyof Columns, To> {
  const entries = Object.entries(columns).map(([name, column]) => [name, convert(column)])
  return Object.fromEntries(entries) as Record<keyof Columns, To>
}
