import type { CodeIndex } from '../indexing/code-index.js'
import { Field } from '../indexing/fields.js'
import { declaredPackageIn, decodeImports } from '../indexing/file-facts.js'
import { moduleSystemOf, type ModuleSystem } from '../languages/imports/index.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Layout } from '../workspaces/types.js'
import { goResolver } from './go.js'
import { javascriptResolver } from './javascript.js'
import { jvmResolver } from './jvm.js'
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

export interface ResolvedImport {
  specifier: string
  line: number
  /** Empty for what comes from outside the repository. */
  targets: readonly string[]
}

/** Imports are stored as written and resolved for each snapshot: a new file changes where old imports lead. */
export class ImportGraph {
  private readonly stored: Map<string, string>
  private readonly sources: Sources
  private readonly resolvers: Partial<Record<ModuleSystem, Resolver>> = {}

  constructor({ listing, reader }: Snapshot, index: CodeIndex, { workspaces }: Layout) {
    this.stored = index.storedImports()
    this.sources = {
      paths: [...listing.files.keys()].sort(),
      isFile: (path) => listing.files.has(path),
      text: (path) => reader.unmaskedText(path),
      packages: workspaces.flatMap(({ packages }) => packages),
      packageOf: (path) => declaredPackageIn(this.stored.get(path) ?? ''),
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
    const resolve = (this.resolvers[system] ??= RESOLVERS[system](this.sources))
    return decodeImports(this.stored.get(path) ?? '').map((imported) => ({
      specifier: imported.specifier,
      line: imported.line,
      targets: resolve(path, imported),
    }))
  }

  importersOf(target: string): { path: string; line: number }[] {
    return this.importers.flatMap((path) => {
      const found = path === target ? undefined : this.importsOf(path).find(({ targets }) => targets.includes(target))
      return found ? [{ path, line: found.line }] : []
    })
  }
}
