import { parseJsonDocument } from '../config/json-document.js'
import { tableAt } from '../config/loose.js'
import { Field } from '../indexing/fields.js'
import { declaredPackageIn, decodeImports } from '../indexing/file-facts.js'
import { moduleSystemOf, type ModuleSystem } from '../languages/imports/index.js'
import { memoised } from '../repo/memoised.js'
import { filesOf, type Files } from '../repo/remembered.js'
import { goResolver } from './go.js'
import { pathsOf, type Ground } from './ground.js'
import { javascriptResolver } from './javascript.js'
import { jvmResolver, packageByPath } from './jvm.js'
import { pythonResolver } from './python.js'
import type { Resolver, Sources } from './resolver.js'
import { rustResolver } from './rust.js'

const RESOLVERS: Record<ModuleSystem, (sources: Sources) => Resolver> = {
  javascript: javascriptResolver,
  python: pythonResolver,
  go: goResolver,
  rust: rustResolver,
  jvm: jvmResolver,
}

export function resolverFor(system: ModuleSystem, sources: Sources): Resolver {
  return RESOLVERS[system](sources)
}

export interface ResolvedImport {
  specifier: string
  line: number
  passesOn: boolean | undefined
  /** Empty for what comes from outside the repository. */
  targets: readonly string[]
}

/** Imports are stored as written and resolved for each snapshot: a new file changes where old imports lead. */
export class ImportGraph {
  readonly sources: Sources
  private readonly stored: Map<string, string>
  private readonly resolvers: Partial<Record<ModuleSystem, Resolver>> = {}

  constructor(ground: Ground, files: Files = filesOf(ground.snapshot)) {
    const { snapshot, index, layout } = ground
    const gone = new Set(ground.gone)
    this.stored = index.stored('imports')
    this.sources = {
      paths: pathsOf(ground),
      isFile: (path) => snapshot.listing.files.has(path) || gone.has(path),
      json: memoised((path) =>
        snapshot.listing.files.has(path) ? tableAt(parseJsonDocument(files.text(path) ?? '').value) : undefined,
      ),
      packages: layout.workspaces.flatMap(({ packages }) => packages),
      packageOf: (path) => (gone.has(path) ? packageByPath(path) : declaredPackageIn(this.stored.get(path) ?? '')),
      definersOf: (name) =>
        index
          .filesWith(Field.definition, name)
          .map((file) => index.paths[file]!)
          .sort(),
      isTest: (path) => ['test', 'fixture'].includes(index.roles[index.fileOf(path) ?? -1] ?? ''),
    }
  }

  /** The files that import anything, in order. */
  get importers(): string[] {
    return this.sources.paths.filter((path) => this.stored.has(path))
  }

  importsOf(path: string): ResolvedImport[] {
    const system = moduleSystemOf(path)
    if (!system) return []
    const resolve = this.resolverOf(system)
    return decodeImports(this.stored.get(path) ?? '').map((imported) => ({
      specifier: imported.specifier,
      line: imported.line,
      passesOn: imported.passesOn,
      targets: resolve(path, imported),
    }))
  }

  resolverOf(system: ModuleSystem): Resolver {
    return (this.resolvers[system] ??= resolverFor(system, this.sources))
  }
}
