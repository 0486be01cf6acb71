import type { Config } from '../../config/schema.js'
import type { Atlas } from '../../map/atlas.js'
import { childOf, parentOf, upwardFrom } from '../../repo/folders.js'
import type { Files } from '../../repo/remembered.js'
import { runnerOf } from '../../workspaces/runners.js'
import type { EcosystemId } from '../../workspaces/types.js'

export interface Project {
  files: Files
  atlas: Atlas
  config: Config
  /** As they are stored, so that they can be searched. */
  importsOf: (path: string) => string
  /** The files with hooks that Mocha has to be given beside any test. */
  hooks: () => string[]
}

/** One way to run tests. Tests with the same folder and starts are run together. */
export interface Launch {
  folder: string
  /** Shell text, for one command or for one for each of the runner's configs. */
  starts: string[]
  /** The arguments that select these tests, given from `folder`, for one command or for several. */
  select: (tests: readonly string[]) => string[][]
  /** The arguments that run every test, where the runner can be trusted to find them. */
  all?: string[]
  /** Shell text that has to stand before the user's own arguments. */
  beforeArguments?: string
  /** It would take an option that follows a file for another file. */
  argumentsFirst?: boolean
  warning?: string
}

/** Undefined for a test whose runner is unknown. */
export type Runner = (project: Project) => (test: string) => Launch | undefined

export function nearestWith(files: Files, path: string, names: readonly string[]): string | undefined {
  return upwardFrom(parentOf(path)).find((folder) => names.some((name) => files.has(childOf(folder, name))))
}

export function runnerIn(files: Files, folder: string, ecosystem: EcosystemId): string {
  return runnerOf({ has: (file) => files.has(childOf(folder, file)) }, ecosystem)
}

/** A path that no runner takes for an option. */
export function asOperand(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path
}
