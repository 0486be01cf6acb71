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
  /** The runner loads it before the test. */
  setup: 6,
  /** A quoted folder, or the start of a name. */
  folder: 7,
  /** An import that only a bundler or a build can resolve. */
  guess: 8,
  loads: 9,
  starts: 10,
  resource: 11,
  /** Only a manifest says so. */
  workspace: 12,
} as const

export type Link = (typeof Link)[keyof typeof Link]

/** The last kind of each tier: written in the code, implied by the language or the runner, and merely possible. */
export const Tier = { written: Link.package, implied: Link.setup, possible: Link.workspace } as const

export type Tier = (typeof Tier)[keyof typeof Tier]
