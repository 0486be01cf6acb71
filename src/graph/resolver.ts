import type { Table } from '../config/loose.js'
import type { Import } from '../languages/imports/statements.js'
import type { LinkedPackage } from '../workspaces/types.js'

/** What imports are resolved against: the listed files, and not the disk, so nothing has to be installed or built. */
export interface Sources {
  paths: readonly string[]
  isFile: (path: string) => boolean
  /** Undefined for a file that is missing. */
  json: (path: string) => Table | undefined
  packages: readonly LinkedPackage[]
  /** The package that a file declares itself to be in. */
  packageOf: (path: string) => string | undefined
  definersOf: (name: string) => string[]
  /** Tests and their data, which only other tests can see. */
  isTest: (path: string) => boolean
}

/** The files that an import leads to; none when it leads out of the repository. */
export type Resolver = (from: string, imported: Import) => readonly string[]
