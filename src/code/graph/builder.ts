import { isCode } from '../../languages/lookup.js'
import type { Role } from '../../languages/shared/file-roles.js'
import type { Hints } from '../../languages/shared/hints.js'
import type { Import } from '../../languages/shared/imports.js'
import { Link, type Group, type LinkBuilder, type LinkTarget } from '../../languages/shared/links.js'
import type { ResolvedImport, ResolverInput } from '../../languages/shared/resolver.js'
import type { Files } from '../../repo/files/cached.js'
import { startingWith } from '../../util/bisect.js'
import { groupedBy, memoised } from '../../util/collections.js'
import { IntList } from '../../util/int-list.js'
import { holds, innermost, ROOT } from '../../util/paths.js'
import type { ImportGraph } from './import-graph.js'
import type { GraphInput } from './input.js'

/** Collects the links between files and groups, and gives each of them a node. */
export class GraphBuilder implements LinkBuilder {
  readonly paths: readonly string[]
  readonly resolverInput: ResolverInput
  readonly leftOut: LinkBuilder['leftOut']
  readonly isCode = (path: string): boolean => isCode(this.input.index.typedPathOf(path))
  readonly systemOf = memoised((path) => this.imports.systemOf(path))
  readonly importsOf = memoised((path): ResolvedImport[] => this.imports.importsOf(path))
  /** For each link: its two ends, its kind, and which of the file's imports it is. */
  readonly columns = { from: new IntList(), to: new IntList(), kinds: new IntList(), imports: new IntList() }
  /** Files, by their place in `paths`, and then groups. */
  private readonly nodes: Map<string, number>
  private readonly homes: Map<string, string>
  private byHome: Map<string, string[]> | undefined

  constructor(
    readonly input: GraphInput,
    readonly files: Files,
    readonly imports: ImportGraph,
  ) {
    this.resolverInput = imports.resolverInput
    this.paths = this.resolverInput.paths
    this.leftOut = input.snapshot.listing.leftOut
    this.nodes = new Map(this.paths.map((path, node) => [path, node]))
    this.homes = new Map(input.layout.workspaces.map(({ path }) => [path, path]))
  }

  get nodeCount(): number {
    return this.nodes.size
  }

  isFile(path: string): boolean {
    return this.resolverInput.isFile(path)
  }

  writtenImportsOf(path: string): readonly Import[] {
    return this.input.index.fact('imports', path)
  }

  hintsOf(path: string): Hints {
    return this.input.index.fact('hints', path)
  }

  link(from: LinkTarget, to: LinkTarget, kind: Link, importNumber = -1): void {
    const ends = [this.nodeOf(from), this.nodeOf(to)] as const
    if (ends[0] === ends[1]) return
    this.columns.from.push(ends[0])
    this.columns.to.push(ends[1])
    this.columns.kinds.push(kind)
    this.columns.imports.push(importNumber)
  }

  nodeOf(end: LinkTarget): number {
    if (typeof end === 'string') return this.nodes.get(end)!
    const key = `\0${end.key}`
    if (!this.nodes.has(key)) {
      this.nodes.set(key, this.nodes.size)
      for (const member of end.members()) this.link(end, member, Link.member)
    }
    return this.nodes.get(key)!
  }

  roleOf(path: string): Role {
    return this.input.index.roleOf(path)
  }

  isOfTests(path: string): boolean {
    const role = this.roleOf(path)
    return role === 'test' || role === 'fixture'
  }

  canSee(from: string, path: string): boolean {
    return this.isOfTests(from) || !this.isOfTests(path)
  }

  /** A file names the folders around itself for many reasons, as in `name.startswith('shop.')`. */
  mayScan(from: string, folder: string): boolean {
    return !holds(folder, from) || this.hintsOf(from).traits.includes('loads')
  }

  homeOf(path: string): string {
    return innermost(this.homes, path) ?? ROOT
  }

  filesAt(home: string): string[] {
    return (this.byHome ??= groupedBy(this.paths, (path) => this.homeOf(path))).get(home) ?? []
  }

  productAt(home: string): Group {
    return {
      key: `product ${home}`,
      members: () => this.filesAt(home).filter((path) => this.isCode(path) && !this.isOfTests(path)),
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
