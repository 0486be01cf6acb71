import type { Problem } from '../receipt/problems.js'
import type { Files } from '../repo/remembered.js'

export type EcosystemId = 'cargo' | 'go' | 'python' | 'maven' | 'gradle' | 'npm'

/** A dependency as a manifest writes it: by folder where it gives one, else by the package's key. */
export interface Requirement {
  /** What the code calls it, which differs from the package's name when it is renamed. */
  name: string
  key?: string
  path?: string
  line: number
  /** Needed by tests and tools only, or optional. */
  dev: boolean
}

/** What the manifests of one folder say. */
export interface Manifest {
  file: string
  /** Absent where the folder only gathers members or sets up tools. */
  name?: string
  /** What requirements call the package; by default its name. */
  keys?: string[]
  description?: string
  /** Folders. When present, even empty, it settles which folders below are workspaces. */
  members?: string[]
  /** A script adds members that cannot be read from it, so the list settles nothing. */
  hasOtherMembers?: boolean
  /** It is a workspace only as another's member, like the root of an npm workspace. */
  onlyGathers?: boolean
  requirements: Requirement[]
  /** The names of its scripts. */
  scripts?: string[]
  /** Where its code may start. */
  entries?: string[]
}

export interface Tree extends Files {
  /** The folders that hold a manifest of this ecosystem, outermost first. */
  folders: readonly string[]
}

export interface Ecosystem {
  id: EcosystemId
  /** Its tools treat a manifest among tests and examples as a workspace too, unless a list says otherwise. */
  isAnywhere?: (folder: string) => boolean
  /** Undefined for a folder without a manifest. Throws a `ManifestError` for one that cannot be parsed. */
  read(tree: Tree, folder: string): Manifest | undefined | Promise<Manifest | undefined>
}

export interface Package extends Manifest {
  ecosystem: EcosystemId
  path: string
}

export interface Dependency {
  /** The other workspace's folder. */
  path: string
  name: string
  file: string
  line: number
  dev: boolean
}

/** One package, with its dependencies on the others here. */
export interface LinkedPackage extends Pick<
  Package,
  'ecosystem' | 'path' | 'file' | 'name' | 'description' | 'scripts' | 'entries'
> {
  dependencies: Dependency[]
  /** The well-known frameworks and test runners that it requires. */
  tools: string[]
}

/** A folder that is built on its own. */
export interface Workspace {
  id: string
  path: string
  /** One for each ecosystem that has a manifest here; none for a native boundary. */
  packages: LinkedPackage[]
}

/** What the manifests say about the repository. */
export interface Layout {
  name: string
  /** In order of their paths. */
  workspaces: Workspace[]
  /** The root's manifests, also those that only gather members. */
  rootPackages: LinkedPackage[]
  problems: Problem[]
}
