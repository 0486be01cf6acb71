import type { Files } from '../../repo/files/cached.js'
import { childOf, parentOf, upwardFrom } from '../../util/paths.js'
import type { LinkedPackage } from './ecosystem.js'
import type { Trait } from './hints.js'
import type { Import } from './imports.js'

/** What a runner may know of the repository. */
export interface RunnerInput {
  files: Files
  /** The packages of the workspace in a folder; undefined where there is none. */
  packagesAt: (folder: string) => readonly LinkedPackage[] | undefined
  /** `commands.runner` of the config. */
  configuredRunner: string | undefined
  importsOf: (path: string) => readonly Import[]
  /** The files that have a trait, in order of path. */
  filesWith: (trait: Trait) => string[]
}

/** One way to run tests. Tests with the same folder and starts are run together. */
export interface RunnerLaunch {
  folder: string
  /** Shell text, for one command or for one for each of the runner's configs. */
  starts: string[]
  /** The arguments that select these tests, given from `folder`, for one command or for several. */
  select: (tests: readonly string[]) => string[][]
  /** The arguments that run every test, where the runner can be trusted to find them. */
  all?: string[]
  /** Shell text that has to stand before the user's own arguments. */
  beforeArguments?: string
  /** The runner would take an option that follows a file for another file. */
  argumentsFirst?: boolean
  warning?: string
}

/** Undefined for a test whose runner is unknown. */
export type Runner = (project: RunnerInput) => (test: string) => RunnerLaunch | undefined

export function nearestWith(files: Files, path: string, names: readonly string[]): string | undefined {
  return upwardFrom(parentOf(path)).find((folder) => names.some((name) => files.has(childOf(folder, name))))
}

/** A package's own way to run all of its tests. */
export interface PackageTestScript {
  launch: RunnerLaunch
  /** The script starts a runner that would find no more tests than we do. */
  usesKnownRunner: boolean
}

export interface RunnerModule {
  runner: Runner
  /** A test's name for `{testModules}`, where that is more than its path with dots. */
  moduleNameOf?: (files: Files, test: string) => string
  /** Whether a configured command runs only this language's tests. */
  isOwnCommand?: (command: string) => boolean
  testScriptAt?: (input: RunnerInput, folder: string) => PackageTestScript | undefined
}

/** A path without its extension, and with dots for its slashes. */
export function dotted(path: string): string {
  return path.replace(/\.\w+$/, '').replaceAll('/', '.')
}
