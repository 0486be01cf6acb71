import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import type { Files } from '../../repo/files/cached.js'
import { jsonOrUndefined, stringsOf } from '../../util/loose-values.js'
import { simpleCommandsOf, withEdits, type ShellWord, type SimpleCommand } from '../../util/shell-commands.js'

/** What a runner said of a test file. It is `skipped` if none of its cases ran, by their own or the project's choice. */
export type Reported = 'passed' | 'failed' | 'skipped'

export interface Report {
  /** Undefined for a test that was not run. */
  outcomeOf(test: string): Reported | undefined
  /** No runner was seen, only some programs, so a test that is not in it may have run all the same. */
  isPartial?: boolean
}

export interface WatchedRun {
  /** Shell text for the root. */
  command: string
  /** The real path of the root, and an empty folder that is removed afterwards. */
  root: string
  scratch: string
  files: Files
  /** The tests of this language that it is there to run. */
  tests: readonly string[]
  /** Present when the run is recorded: the folder for its traces, and all files of the repository. */
  traced?: { folder: string; paths: readonly string[] }
}

/** How to run a command so that its runner tells what it ran. */
export interface Watch {
  command: string
  env?: Record<string, string>
  /** Takes each line of the output, with its end, and gives the text to show for it. */
  onLine?: (line: string) => string
  /** Undefined where there is no sign that a runner of this language started. */
  read(): Report | undefined
}

/** Undefined where the command cannot be watched. */
export type Watcher = (run: WatchedRun) => Watch | undefined

/** The outcome of a file, from those of its cases. */
export function overall(outcomes: readonly (Reported | undefined)[]): Reported | undefined {
  return (['failed', 'passed', 'skipped'] as const).find((outcome) => outcomes.includes(outcome))
}

/** Adds the outcome of one more case. */
export function tally(outcomes: Map<string, Reported>, key: string, outcome: Reported): void {
  outcomes.set(key, overall([outcomes.get(key), outcome])!)
}

/** A file on disk, as the listing spells it. */
export function listedPath(root: string, file: string): string {
  return relative(root, existsSync(file) ? realpathSync(file) : file).replaceAll(sep, '/')
}

/**
 * The log that our reporters write from inside a runner: a line `[outcome, file]` for each case, after a line
 * `["started"]`. `variable` names it in their environment, and `sourceOf` gives the test that a file was built from.
 */
export function reporterLog(
  { root, scratch }: WatchedRun,
  variable: string,
  sourceOf = (path: string): string => path,
): Required<Pick<Watch, 'env' | 'read'>> {
  const log = join(scratch, variable)
  return {
    env: { [variable]: log },
    read() {
      if (!existsSync(log)) return undefined
      const lines = [...new Set(readFileSync(log, 'utf8').split('\n'))].map((line) => stringsOf(jsonOrUndefined(line)))
      const outcomes = new Map<string, Reported>()
      for (const [outcome, file] of lines)
        if (file) tally(outcomes, sourceOf(listedPath(root, file)), outcome as Reported)
      return { outcomeOf: (test) => outcomes.get(test), isPartial: !lines.some(([mark]) => mark === 'started') }
    },
  }
}

/** Where a command sets a variable that we need too, puts `start`, which is shell text, before its value. */
export function keepingInVariable(command: string, variable: string, start: string): string {
  const words = simpleCommandsOf(command).flatMap((simple) => [...simple.assignments, ...simple.words])
  const assignment = new RegExp(`(?<=^|[\\s'(])${variable}=`, 'g')
  return withEdits(
    command,
    words
      // A word in single quotes may be a script for another shell.
      .filter(({ text }) => text.startsWith(`${variable}=`) || /^'.* /s.test(text))
      .map((word) => [word, word.text.replace(assignment, (name) => name + start)]),
  )
}

/** Each call of a program in shell text, with the program's word, or that of its subcommand where one is given. */
export function callsOf(
  command: string,
  program: RegExp,
  subcommand?: string,
): (SimpleCommand & { word: ShellWord })[] {
  return simpleCommandsOf(command).flatMap((call) => {
    const at = call.words.findIndex(({ value }) => program.test(value.slice(value.lastIndexOf('/') + 1)))
    const word = at < 0 ? undefined : call.words[subcommand ? at + 1 : at]
    return word && word.value === (subcommand ?? word.value) ? { ...call, word } : []
  })
}
