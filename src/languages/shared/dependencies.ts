import { isDeepStrictEqual } from 'node:util'
import type { Files } from '../../repo/files/cached.js'
import { isTable, tableAt } from '../../util/loose-values.js'
import type { LinkedPackage } from './ecosystem.js'

/** A file before and after a change. */
export interface Versions {
  path: string
  before: string
  now: string
}

export interface ChangedPackage {
  name: string
  /** The folder whose manifest requires it. Absent where only other packages do. */
  requiredAt?: string
  /** Nothing that does not name it can rely on it, as when it was not required before. */
  isOnlyByName?: boolean
}

export interface DependencyChange {
  /** Those whose installed code differs, if only by what they depend on. */
  packages: ChangedPackage[]
  /** The package's own version or description differs. */
  isDescribed?: boolean
}

export interface DependencyTree {
  root: string
  files: Files
  /** The packages of the repository that are in this language. */
  packages: readonly LinkedPackage[]
}

/** An installed package that needs one of the repository's own, as a plugin needs its host. */
export interface InstalledDependent {
  name: string
  requiredAt: string
  /** The folder of a workspace, or what is imported where that is known. */
  needs: { workspace: string } | { specifier: string }
}

/** `imported` is what the files in the folder import from outside the repository. */
export type DependentsFinder = (
  file: { path: string; text: string; imported: readonly string[] },
  tree: DependencyTree,
) => InstalledDependent[] | Promise<InstalledDependent[]>

type Compared = DependencyChange | undefined

/** How a change to a language's manifests and lockfiles comes down to the files that use a package. */
export interface DependencyRules {
  /** By the name of a file. Gives undefined, or throws, where more than packages changed or the format is unknown. */
  comparers: readonly (readonly [
    name: RegExp,
    compare: (versions: Versions, tree: DependencyTree) => Compared | Promise<Compared>,
  ])[]
  /** By the name of a file that says what is installed. Throws where that cannot be told. */
  dependents?: readonly (readonly [name: RegExp, find: DependentsFinder])[]
  /** Runners, compilers and their plugins, which bear on tests that never import them. */
  tools?: RegExp
  /** Linters and release tools, which bear only on the files that name them. */
  bystanders: RegExp
  /** The keys under which code asks for a package. */
  keysOf(name: string): string[]
  keysImportedBy(specifier: string): string[]
  /** The keys that a file may ask for in other ways than by an import. */
  keysMentionedIn(path: string, text: string): readonly string[]
  /** Matched against a path: manifests that are programs, and so may ask for a package. */
  scripts?: RegExp
  /** Matched against code: it may read a package's version or description. */
  descriptionReaders?: RegExp
}

/** The keys whose values differ between two tables. */
export function keysDiffering(before: unknown, now: unknown): string[] {
  const [old, fresh] = [tableAt(before), tableAt(now)]
  return Object.keys({ ...old, ...fresh }).filter((key) => !isDeepStrictEqual(old[key], fresh[key]))
}

/** A value that differs between two documents, and the keys that lead to it. */
export interface Difference {
  keys: string[]
  /** The keys, joined by dots. */
  at: string
  before: unknown
  now: unknown
}

/** Goes down through tables until `isLeaf` accepts the place. */
export function differencesOf(
  before: unknown,
  now: unknown,
  isLeaf: (at: string) => boolean,
  above: string[] = [],
): Difference[] {
  return keysDiffering(before, now).flatMap((key) => {
    const [keys, old, fresh] = [[...above, key], tableAt(before)[key], tableAt(now)[key]]
    const at = keys.join('.')
    const goesOn = !isLeaf(at) && [old, fresh].every((value) => value === undefined || isTable(value))
    return goesOn ? differencesOf(old, fresh, isLeaf, keys) : [{ keys, at, before: old, now: fresh }]
  })
}
