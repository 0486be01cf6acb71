import { decodeHints } from '../../indexing/file-facts.js'
import { IntList } from '../../indexing/int-list.js'
import type { Role } from '../../indexing/roles.js'
import type { Hints } from '../../languages/hints/types.js'
import { moduleSystemOf } from '../../languages/imports/index.js'
import { isCode } from '../../languages/index.js'
import { innermost, ROOT } from '../../repo/folders.js'
import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import type { Files } from '../../repo/remembered.js'
import { startingWith } from '../../repo/sorted.js'
import type { Ground } from '../ground.js'
import { ImportGraph } from '../import-graph.js'
import { Link } from './kinds.js'

/** Many files that are depended on as one, so that a package of n files needs n links and not n times n. */
export interface Group {
  key: string
  members: () => readonly (string | Group)[]
}

/** The links while they are gathered, with what all their sources need to know of a file. */
export class Draft {
  readonly graph: ImportGraph
  readonly paths: readonly string[]
  readonly hintsOf: (path: string) => Hints
  readonly systemOf = memoised(moduleSystemOf)
  /** For each link: its two ends, its kind, and which of the file's imports it is. */
  readonly columns = { from: new IntList(), to: new IntList(), kinds: new IntList(), imports: new IntList() }
  /** Files, by their place in `paths`, and then groups. */
  private readonly nodes: Map<string, number>
  private readonly homes: Map<string, string>
  private byHome: Map<string, string[]> | undefined

  constructor(
    readonly ground: Ground,
    readonly files: Files,
  ) {
    this.graph = new ImportGraph(ground, files)
    this.paths = this.graph.sources.paths
    this.nodes = new Map(this.paths.map((path, node) => [path, node]))
    this.homes = new Map(ground.layout.workspaces.map(({ path }) => [path, path]))
    const stored = ground.index.stored('hints')
    this.hintsOf = memoised((path) => decodeHints(stored.get(path) ?? ''))
  }

  get nodeCount(): number {
    return this.nodes.size
  }

  isFile(path: string): boolean {
    return this.graph.sources.isFile(path)
  }

  link(from: string | Group, to: string | Group, kind: Link, importNumber = -1): void {
    const ends = [this.nodeOf(from), this.nodeOf(to)] as const
    if (ends[0] === ends[1]) return
    this.columns.from.push(ends[0])
    this.columns.to.push(ends[1])
    this.columns.kinds.push(kind)
    this.columns.imports.push(importNumber)
  }

  nodeOf(end: string | Group): number {
    if (typeof end === 'string') return this.nodes.get(end)!
    const key = `\0${end.key}`
    if (!this.nodes.has(key)) {
      this.nodes.set(key, this.nodes.size)
      for (const member of end.members()) this.link(end, member, Link.member)
    }
    return this.nodes.get(key)!
  }

  roleOf(path: string): Role {
    return this.ground.index.roleOf(path)
  }

  /** Tests, their helpers and their data. */
  isOfTests(path: string): boolean {
    const role = this.roleOf(path)
    return role === 'test' || role === 'fixture'
  }

  /** The product never depends on what belongs to the tests. */
  canSee(from: string, path: string): boolean {
    return this.isOfTests(from) || !this.isOfTests(path)
  }

  /** The folder of the innermost workspace, or the root. */
  homeOf(path: string): string {
    return innermost(this.homes, path) ?? ROOT
  }

  filesAt(home: string): string[] {
    return (this.byHome ??= groupedBy(this.paths, (path) => this.homeOf(path))).get(home) ?? []
  }

  /** The code of a workspace, without its tests. */
  productAt(home: string): Group {
    return {
      key: `product ${home}`,
      members: () => this.filesAt(home).filter((path) => isCode(path) && !this.isOfTests(path)),
    }
  }

  wholeProduct(): Group {
    return {
      key: 'product',
      members: () => [...new Set([ROOT, ...this.homes.keys()])].map((home) => this.productAt(home)),
    }
  }

  startingWith(prefix: string): string[] {
    return startingWith(this.paths, prefix)
  }

  under(folder: string): string[] {
    return this.startingWith(folder === ROOT ? '' : `${folder}/`)
  }
}
