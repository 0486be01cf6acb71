import type { Table } from '../../util/loose-values.js'
import type { LinkedPackage } from './ecosystem.js'
import type { Import } from './imports.js'

/** What imports are resolved against: the listed files, and not the disk, so nothing has to be installed or built. */
export interface ResolverInput {
  paths: readonly string[]
  isFile: (path: string) => boolean
  /** Undefined for a file that is missing. */
  text: (path: string) => string | undefined
  json: (path: string) => Table | undefined
  packages: readonly LinkedPackage[]
  /** The package that a file declares itself to be in. */
  packageOf: (path: string) => string | undefined
  /** `Hints.declares`, and the imports as they are written. Undefined and empty for a file that is gone. */
  declaredIn: (path: string) => readonly string[] | undefined
  importsOf: (path: string) => readonly Import[]
  definersOf: (name: string) => string[]
  /** Tests and their data, which only other tests can see. */
  isTest: (path: string) => boolean
}

/** The files that an import leads to; none when it leads out of the repository. */
export type Resolver = (from: string, imported: Import) => readonly string[]

export interface ResolverModule {
  /** `sources` are the files of its module system. */
  createResolver: (input: ResolverInput, sources: readonly string[]) => Resolver
  /** The package of a file that is gone, and so can no longer be read. */
  packageByPath?: (path: string) => string | undefined
}

export interface ResolvedImport {
  specifier: string
  line: number
  passesOn: boolean | undefined
  /** Its place among the file's imports as they are written. */
  position: number
  /** Empty for what comes from outside the repository. */
  targets: readonly string[]
}
