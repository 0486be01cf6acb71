import type { Files } from '../../repo/files/cached.js'
import type { LeftOutReason } from '../../repo/files/listing.js'
import type { Role } from './file-roles.js'
import type { Hints, Trait } from './hints.js'
import type { Import } from './imports.js'
import type { ResolvedImport, Resolver, ResolverInput } from './resolver.js'

/** Why one file depends on another, from the surest to the least sure. */
export const Link = {
  /** From a group to one of its files. A step through a group counts as one step. */
  member: 0,
  import: 1,
  /** A quoted path or module name. */
  name: 2,
  /** Go and the JVM languages share names inside a package. */
  package: 3,
  /** Python runs the `__init__.py` of each package above a module. */
  parent: 4,
  crate: 5,
  /** From a declaration to its code: from a header to its source, or from a protocol to an implementation. */
  implementation: 6,
  /** The runner loads it before the test. */
  setup: 7,
  /** A quoted folder, or the start of a name. */
  folder: 8,
  /** From generated code to what it is made from. */
  generated: 9,
  /** An import that only a bundler or a build can resolve. */
  guess: 10,
  loads: 11,
  starts: 12,
  resource: 13,
  /** An installed package needs code of this repository in turn. */
  installed: 14,
  /** Only a manifest says so. */
  workspace: 15,
} as const

export type Link = (typeof Link)[keyof typeof Link]

/** The last kind of each tier: written in the code, implied by the language or the runner, and merely possible. */
export const Tier = { written: Link.package, implied: Link.setup, possible: Link.workspace } as const

export type Tier = (typeof Tier)[keyof typeof Tier]

/** Many files that are depended on as one, so that a package of n files needs n links and not n times n. */
export interface Group {
  key: string
  members: () => readonly LinkTarget[]
}

export type LinkTarget = string | Group

/** What a quoted string may stand for, and how sure that is. */
export type NamedTarget = [target: LinkTarget, kind: Link]

/** The graph while its links are gathered, with what a language needs to know of the files. */
export interface LinkBuilder {
  /** All files in order, the deleted ones of the change too. */
  readonly paths: readonly string[]
  readonly resolverInput: ResolverInput
  /** Whatever is read here becomes part of the key of the cached graph. */
  readonly files: Files
  readonly leftOut: ReadonlyMap<string, LeftOutReason>
  link(from: LinkTarget, to: LinkTarget, kind: Link): void
  isFile(path: string): boolean
  isCode(path: string): boolean
  importsOf(path: string): ResolvedImport[]
  writtenImportsOf(path: string): readonly Import[]
  hintsOf(path: string): Hints
  roleOf(path: string): Role
  /** Whether a file is a test, a helper of tests or their data. */
  isOfTests(path: string): boolean
  /** The product never depends on what belongs to the tests. */
  canSee(from: string, path: string): boolean
  /** Whether a file that names a folder may load what it holds. */
  mayScan(from: string, folder: string): boolean
  /** The folder of the innermost workspace, or the root. */
  homeOf(path: string): string
  /** The code of a workspace, without its tests. */
  productAt(home: string): Group
  wholeProduct(): Group
  /** The files in a folder, at any depth. */
  under(folder: string): string[]
}

/** `sources` are the files of its module system. */
export type LinkerFactory = (graph: LinkBuilder, resolve: Resolver, sources: readonly string[]) => Linker

/** The ways in which the files of one module system depend on others, besides an import that resolves. */
export interface Linker {
  /** What an import depends on in place of the files that it resolves to. */
  groupOf?(imported: ResolvedImport): Group
  /** Whether an import leads to a file only where something else has loaded its package, and so is no link of its own. */
  isOptional?(from: string, imported: ResolvedImport, target: string): boolean
  /** What else an import may lead to, through an alias, a build or a changed search path. */
  guessesFor?(from: string, imported: ResolvedImport): LinkTarget[]
  /** Links a file to what it depends on without naming it. */
  linkFile?(path: string): void
  /** The modules that a quoted string may name. */
  modulesNamed?(from: string, name: string, isPrefix: boolean): NamedTarget[]
  /** The workspaces behind a quoted path into installed packages, whichever language quotes it. */
  installedAt?(name: string): NamedTarget[]
  /** The file that a quoted path stands for, where its ending may be left out. */
  moduleAt?(path: string): string | undefined
  /** The code that a quoted path is built from, when none of its possible `places` is there. */
  builtFrom?(from: string, written: string, places: readonly string[]): NamedTarget[]
  /** Files whose strings are no links: they also name aliases, and what to leave out of coverage. */
  runnerConfigs?: ReadonlySet<string>
  /** Links the tests to what their runner loads for them. */
  linkSetup?(setup: TestSetup): void
  /** The files that a package's manifest starts as programs. */
  programs?(): string[]
  /** Whether a runner would run the file, as it would no helper or fixture. Undefined leaves that to its place and form. */
  isRunnable?(file: TestCandidate): boolean | undefined
}

export interface TestSetup {
  /** The tests of all languages, in order. */
  tests: readonly string[]
  /** Links this module system's tests in a folder to the files. */
  setUp: (folder: string, files: readonly string[]) => void
  /** The files that the names stand for when they are quoted in `from`. */
  filesNamed: (from: string, names: readonly string[]) => string[]
}

export interface TestCandidate {
  path: string
  name: string
  role: Role
  /** The file belongs to the tests, by its name or its folder. */
  isAmongTests: boolean
  isImported: boolean
  /** Its name or its folder says that it serves tests. */
  isHelper: boolean
  /** The tests around it are mostly programs without cases or a test's name. */
  readonly isAmongPrograms: boolean
  has: (trait: Trait) => boolean
}

/** The name of a module, as in `shop.cart` and `shop.cart:main`. */
export const DOTTED_NAME = /^\.*\w+(?:\.\w+)*(?::[\w.]+|\.)?$/
