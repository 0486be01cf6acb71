import type { Files } from '../../repo/files/cached.js'
import { below, childOf, parentOf, upwardFrom } from '../../util/paths.js'
import { asOperand, inFolder, shellQuote } from '../../util/shell.js'
import type { LinkedPackage } from './ecosystem.js'
import type { Hints } from './hints.js'
import type { Import } from './imports.js'
import type { Watcher } from './report.js'

/** What a runner may know of the repository. */
export interface RunnerInput {
  files: Files
  /** All files, in order. */
  paths: readonly string[]
  /** The packages of the workspace in a folder; undefined where there is none. */
  packagesAt: (folder: string) => readonly LinkedPackage[] | undefined
  /** `commands.runner` of the config. */
  configuredRunner: string | undefined
  importsOf: (path: string) => readonly Import[]
  /** The files that a file's imports lead to. */
  importedBy: (path: string) => readonly string[]
  hintsOf: (path: string) => Hints
  /** Whether a file is a test, selected or not. */
  isTest: (path: string) => boolean
}

/** Shell text for the root. The tests are given from the root, and `args` are the user's own, as shell text. */
export type CommandsFor = (tests: readonly string[], args: readonly string[]) => string[]

/** One way to run tests. */
export interface RunnerLaunch {
  /** Tests with the same key are run together. */
  key: string
  /** The runner's name, or `script`, and the folder that it works in. */
  runner: string
  folder: string
  select: CommandsFor
  /** Runs every test of this launch, and so may stand in for a long list. */
  all?: CommandsFor
  /** The project's wider commands, tried in turn for a test that the runner did not report. By default, `all`. */
  fallbacks?: CommandsFor[]
  /** We cannot read what runs these tests, so the exit code decides. */
  isOpaque?: true
  /** The project's script decides whether these run here. */
  isOptional?: true
  warning?: string
}

/** A test that rules itself out here, as one for another system does. */
export const OPTS_OUT = 'opts out'

/** Undefined for a test whose runner is unknown. */
export type Runner = (project: RunnerInput) => (test: string) => RunnerLaunch | typeof OPTS_OUT | undefined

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
  loadWatcher(): Promise<Watcher>
  /** The runners whose watcher can trace what the tests run. */
  recorded?: readonly string[]
  /** A test's name for `{testModules}`, where that is more than its path with dots. */
  moduleNameOf?: (files: Files, test: string) => string
  /** Whether a configured command runs only this language's tests. */
  isOwnCommand?: (command: string) => boolean
  testScriptAt?: (input: RunnerInput, folder: string) => PackageTestScript | undefined
  /** Finds the package script that names a test of any language. */
  scriptFinder?: (input: RunnerInput) => (test: string) => RunnerLaunch | undefined
}

/** A path without its extension, and with dots for its slashes. */
export function dotted(path: string): string {
  return path.replace(/\.\w+$/, '').replaceAll('/', '.')
}

/** A launch whose runner takes its tests as paths from the folder that it works in, and runs all of them without any. */
export function launchByPaths(runner: string, folder: string, start: string): RunnerLaunch {
  const select: CommandsFor = (tests, args) => [
    inFolder(folder, [start, ...tests.map((test) => shellQuote(asOperand(below(folder, test)))), ...args].join(' ')),
  ]
  return { key: `${folder}\0${start}`, runner, folder, select, all: (_, args) => select([], args) }
}
