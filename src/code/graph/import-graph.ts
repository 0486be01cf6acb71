import { MODULE_SYSTEMS, moduleSystemOf } from '../../languages/lookup.js'
import type { ModuleSystem } from '../../languages/shared/language.js'
import type { ResolvedImport, Resolver, ResolverInput, ResolverModule } from '../../languages/shared/resolver.js'
import { parseJsonDocument } from '../../repo/config/json-document.js'
import { filesOf, type Files } from '../../repo/files/cached.js'
import { memoised } from '../../util/collections.js'
import { tableAt } from '../../util/loose-values.js'
import type { CodeIndex } from '../index/code-index.js'
import { Field } from '../index/terms/fields.js'
import { pathsOf, type GraphInput } from './input.js'

export type Resolvers = ReadonlyMap<ModuleSystem, ResolverModule>

export async function loadResolvers(): Promise<Resolvers> {
  return new Map(
    await Promise.all(MODULE_SYSTEMS.map(async (system) => [system, await system.loadResolver()] as const)),
  )
}

/** Gives the resolver of each module system for one set of files. It is set up on first use. */
export function resolversFor(resolvers: Resolvers, input: ResolverInput): (system: ModuleSystem) => Resolver {
  return memoised((system: ModuleSystem) => resolvers.get(system)!.createResolver(input))
}

/** Imports are stored as written and resolved for each snapshot: a new file changes where old imports lead. */
export class ImportGraph {
  readonly resolverInput: ResolverInput
  readonly resolverOf: (system: ModuleSystem) => Resolver
  private readonly index: CodeIndex

  private constructor(input: GraphInput, files: Files, resolvers: Resolvers) {
    const { snapshot, index, layout } = input
    const gone = new Set(input.gone)
    const packageByPath = (path: string): string | undefined =>
      [...resolvers.values()].map((each) => each.packageByPath?.(path)).find(Boolean)
    this.index = index
    this.resolverInput = {
      paths: pathsOf(input),
      isFile: (path) => snapshot.listing.files.has(path) || gone.has(path),
      json: memoised((path) =>
        snapshot.listing.files.has(path) ? tableAt(parseJsonDocument(files.text(path) ?? '').value) : undefined,
      ),
      packages: layout.workspaces.flatMap(({ packages }) => packages),
      packageOf: (path) => (gone.has(path) ? packageByPath(path) : index.fact('package', path)),
      definersOf: (name) =>
        index
          .filesWith(Field.definition, name)
          .map((file) => index.paths[file]!)
          .sort(),
      isTest: (path) => ['test', 'fixture'].includes(index.roles[index.fileOf(path) ?? -1] ?? ''),
    }
    this.resolverOf = resolversFor(resolvers, this.resolverInput)
  }

  static async open(input: GraphInput, files: Files = filesOf(input.snapshot)): Promise<ImportGraph> {
    return new ImportGraph(input, files, await loadResolvers())
  }

  /** The files that import anything, in order. */
  get importers(): string[] {
    return this.index.pathsWith('imports')
  }

  importsOf(path: string): ResolvedImport[] {
    const system = moduleSystemOf(path)
    if (!system) return []
    const resolve = this.resolverOf(system)
    return this.index.fact('imports', path).map((imported) => ({
      specifier: imported.specifier,
      line: imported.line,
      passesOn: imported.passesOn,
      targets: resolve(path, imported),
    }))
  }
}
