import { moduleSystemOf } from '../../languages/lookup.js'
import type { ModuleSystem } from '../../languages/shared/language.js'
import type { ResolvedImport, Resolver, ResolverInput, ResolverModule } from '../../languages/shared/resolver.js'
import { parseJsonDocument } from '../../repo/config/json-document.js'
import { filesOf, type Files } from '../../repo/files/cached.js'
import { groupedBy, memoised } from '../../util/collections.js'
import { tableAt } from '../../util/loose-values.js'
import type { CodeIndex } from '../index/code-index.js'
import { Field } from '../index/terms/fields.js'
import { pathsOf, type GraphInput } from './input.js'

export type Resolvers = ReadonlyMap<ModuleSystem, ResolverModule>

/** By module system, the files that are in it. */
type Sources = ReadonlyMap<ModuleSystem, readonly string[]>

export function sourcesOf(paths: readonly string[], systemOf = moduleSystemOf): Sources {
  return groupedBy(paths, (path) => systemOf(path))
}

export async function loadResolvers(systems: Iterable<ModuleSystem>): Promise<Resolvers> {
  return new Map(await Promise.all([...systems].map(async (system) => [system, await system.loadResolver()] as const)))
}

/** Gives the resolver of each module system for one set of files. It is set up on first use. */
export function resolversFor(
  resolvers: Resolvers,
  input: ResolverInput,
  sources: Sources,
): (system: ModuleSystem) => Resolver {
  return memoised(
    (system: ModuleSystem) => resolvers.get(system)?.createResolver(input, sources.get(system) ?? []) ?? (() => []),
  )
}

/** Imports are stored as written and resolved for each snapshot: a new file changes where old imports lead. */
export class ImportGraph {
  readonly resolverInput: ResolverInput
  readonly resolverOf: (system: ModuleSystem) => Resolver
  private readonly index: CodeIndex

  private constructor(
    input: GraphInput,
    files: Files,
    paths: readonly string[],
    readonly sources: Sources,
    resolvers: Resolvers,
  ) {
    const { snapshot, index, layout } = input
    const gone = new Set(input.gone)
    const packageByPath = (path: string): string | undefined =>
      [...resolvers.values()].map((each) => each.packageByPath?.(path)).find(Boolean)
    this.index = index
    this.resolverInput = {
      paths,
      isFile: (path) => snapshot.listing.files.has(path) || gone.has(path),
      text: (path) => (snapshot.listing.files.has(path) ? files.text(path) : undefined),
      json: memoised((path) =>
        snapshot.listing.files.has(path) ? tableAt(parseJsonDocument(files.text(path) ?? '').value) : undefined,
      ),
      packages: layout.workspaces.flatMap(({ packages }) => packages),
      packageOf: (path) => (gone.has(path) ? packageByPath(path) : index.fact('package', path)),
      declaredIn: (path) => (gone.has(path) ? undefined : index.fact('hints', path).declares),
      importsOf: (path) => index.fact('imports', path),
      definersOf: (name) =>
        index
          .filesWith(Field.definition, name)
          .map((file) => index.paths[file]!)
          .sort(),
      isTest: (path) => ['test', 'fixture'].includes(index.roles[index.fileOf(path) ?? -1] ?? ''),
    }
    this.resolverOf = resolversFor(resolvers, this.resolverInput, sources)
  }

  static async open(input: GraphInput, files: Files = filesOf(input.snapshot)): Promise<ImportGraph> {
    const paths = pathsOf(input)
    const sources = sourcesOf(paths, (path) => moduleSystemOf(input.index.typedPathOf(path)))
    return new ImportGraph(input, files, paths, sources, await loadResolvers(sources.keys()))
  }

  /** The files that import anything, in order. */
  get importers(): string[] {
    return this.index.pathsWith('imports')
  }

  systemOf(path: string): ModuleSystem | undefined {
    return moduleSystemOf(this.index.typedPathOf(path))
  }

  /** The imports that are written, and the implied ones that lead to another file. */
  importsOf(path: string): ResolvedImport[] {
    const system = this.systemOf(path)
    if (!system) return []
    const resolve = this.resolverOf(system)
    return this.index.fact('imports', path).flatMap((imported, position) => {
      const { specifier, line, passesOn, isImplied } = imported
      const targets = isImplied ? resolve(path, imported).filter((target) => target !== path) : resolve(path, imported)
      return isImplied && targets.length === 0 ? [] : { specifier, line, passesOn, position, targets }
    })
  }
}
