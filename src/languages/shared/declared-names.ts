import { groupedBy, memoised } from '../../util/collections.js'
import { baseNameOf, innermost, ROOT } from '../../util/paths.js'
import { Link, type LinkBuilder } from './links.js'
import type { ResolverInput } from './resolver.js'

/** Which files declare which names, in a language whose code uses a name without saying where it is from. Parts are joined by dots. */
export class DeclaredNames {
  private readonly byName = new Map<string, string[]>()
  private readonly byLastPart: Map<string, string[]>
  private readonly byStem: Map<string, string[]>
  private readonly homeOf: (path: string) => string
  private readonly seenFrom: (home: string) => Set<string>
  private namespaces: Set<string> | undefined

  constructor(
    private readonly input: ResolverInput,
    sources: readonly string[],
  ) {
    for (const path of sources)
      for (const name of input.declaredIn(path) ?? [])
        (this.byName.get(name) ?? this.byName.set(name, []).get(name)!).push(path)
    this.byLastPart = groupedBy([...this.byName.keys()], lastPartOf)
    this.byStem = groupedBy(sources, plainStemOf)
    const homes = new Map(input.packages.map(({ path }) => [path, path]))
    this.homeOf = memoised((path) => innermost(homes, path) ?? ROOT)
    this.seenFrom = workspacesSeenFrom(input.packages)
  }

  /** The files that declare a name, as far as `from` can see them. */
  filesOf(from: string, name: string): readonly string[] {
    const files = this.byName.get(name)
    return files ? this.inSight(from, files) : []
  }

  /** Whether some declared name lies in it. */
  isNamespace(name: string): boolean {
    this.namespaces ??= new Set([...new Set([...this.byName.keys()].map(namespaceOf))].flatMap(outwardFrom))
    return this.namespaces.has(name)
  }

  /** The declared names that end in some whole parts. */
  endingIn(ending: string): string[] {
    return this.byLastPart.get(lastPartOf(ending))?.filter((name) => `.${name}`.endsWith(`.${ending}`)) ?? []
  }

  /**
   * The files that are named after something which they no longer declare, for being deleted or edited. What still uses
   * that name is what the change breaks. `namespaces` are those in which it was sought.
   */
  formerHomesOf(from: string, name: string, namespaces: readonly string[]): readonly string[] {
    const wanted = plain(lastPartOf(name))
    const homes = this.byStem.get(wanted)?.filter((path) => {
      const declared = this.input.declaredIn(path)
      return (
        !declared ||
        (declared.some((one) => namespaces.includes(namespaceOf(one))) &&
          declared.every((one) => !one.split('.').some((part) => plain(part) === wanted)))
      )
    })
    return (homes ?? []).filter((path) =>
      this.input.isTest(path) ? this.input.isTest(from) && this.isBeside(from, path) : this.isDependency(from, path),
    )
  }

  /** The product sees no test. Where several workspaces have the name, those that `from` depends on are meant. */
  inSight(from: string, files: readonly string[]): readonly string[] {
    const { isTest } = this.input
    const home = this.homeOf(from)
    const allowed = files.filter((path) => path === from || isTest(from) || !isTest(path))
    const seen = allowed.filter((path) => this.seenFrom(home).has(this.homeOf(path)))
    const own = seen.filter((path) => !isTest(path) || this.homeOf(path) === home)
    return [own, seen].find(({ length }) => length > 0) ?? allowed
  }

  /** Whether two files are in one workspace. */
  isBeside(one: string, other: string): boolean {
    return this.homeOf(one) === this.homeOf(other)
  }

  /** Whether the manifests let `from` use a file, or say nothing of it. */
  isDependency(from: string, path: string): boolean {
    return (
      this.homeOf(from) === ROOT ||
      this.homeOf(path) === ROOT ||
      this.seenFrom(this.homeOf(from)).has(this.homeOf(path))
    )
  }
}

export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1)
}

export function namespaceOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf('.'), 0))
}

export function joinedName(namespace: string, name: string): string {
  return namespace === '' || name === '' ? namespace + name : `${namespace}.${name}`
}

/** A namespace, then each around it, and at last the top, which is empty. */
export function outwardFrom(namespace: string): string[] {
  const namespaces = [namespace]
  while (namespace !== '') namespaces.push((namespace = namespaceOf(namespace)))
  return namespaces
}

export function isNamedAfter(path: string, name: string): boolean {
  return plainStemOf(path) === plain(lastPartOf(name))
}

export function plainStemOf(path: string): string {
  return plain(baseNameOf(path).split('.')[0]!)
}

/** `order_item` is the file of `OrderItem`. */
function plain(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase()
}

/** Gives the folders of a workspace and of all that it needs, however indirectly. */
export function workspacesSeenFrom(packages: ResolverInput['packages']): (home: string) => Set<string> {
  const byPath = groupedBy(packages, ({ path }) => path)
  return memoised((home) => {
    const visible = new Set([home])
    for (const path of visible)
      for (const needed of byPath.get(path)?.flatMap(({ dependencies }) => dependencies) ?? []) visible.add(needed.path)
    return visible
  })
}

/** A name that leads nowhere may be inherited, or come from an alias that a macro sets. It is then any that ends so. */
export function linkNamesakes(graph: LinkBuilder, names: DeclaredNames, path: string): void {
  const resolved = new Set(graph.importsOf(path).map(({ position }) => position))
  graph.writtenImportsOf(path).forEach(({ specifier, isImplied }, position) => {
    if (!isImplied || resolved.has(position)) return
    for (const name of names.endingIn(specifier.replaceAll('::', '.')))
      for (const target of names.filesOf(path, name))
        if (names.isDependency(path, target) && !graph.isOfTests(target)) graph.link(path, target, Link.guess)
  })
}
