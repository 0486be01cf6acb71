import { dialectOf, languageOf } from '../../languages/lookup.js'
import type { Language } from '../../languages/shared/language.js'
import type { RunnerLaunch } from '../../languages/shared/runner.js'
import { groupedBy, memoised } from '../../util/collections.js'
import { below } from '../../util/paths.js'
import { inFolder, shellQuote } from '../../util/shell.js'
import type { Project } from './project.js'

/** Past this many tests, and this share of all that a runner has, a list saves less than it costs to read. */
const MANY_TESTS = 50
const MOST_OF_THEM = 0.9

export interface RunRequest {
  tests: readonly string[]
  /** The tests that the runners would add if they ran all. Those ruled out must not run. */
  others: readonly string[]
  ruledOut: readonly string[]
  /** The graph was not enough, so tests that we do not know of should run too. */
  isWidened: (test: string) => boolean
  args: readonly string[]
}

/** The commands of each test's own runner, the runner of the first test first. */
export function detectedCommands(
  project: Project,
  wanted: RunRequest,
): { commands: string[]; unrun: string[]; warnings: string[] } {
  const runnerOf = memoised((language: Language | undefined) => project.runners.get(language)?.runner(project))
  const launches = new Map<string, RunnerLaunch>()
  const keyOf = (test: string): string => {
    const launch = dialectOf(test)?.isUnlinked ? undefined : runnerOf(languageOf(test))?.(test)
    const key = launch ? `${launch.folder}\0${launch.starts.join()}` : ''
    // One test that is sure of the runner settles it for all.
    if (launch && (!launch.warning || !launches.has(key))) launches.set(key, launch)
    return key
  }
  const batches = groupedBy(wanted.tests, keyOf)
  const unrun = batches.get('') ?? []
  batches.delete('')
  const isWorthAll = (tests: readonly string[]): boolean => tests.length > MANY_TESTS || tests.some(wanted.isWidened)
  const rest = groupedBy([...batches.values()].some(isWorthAll) ? wanted.others : [], keyOf)
  const barred = new Set(wanted.ruledOut.map(keyOf))
  const commands = [...batches].flatMap(([key, tests]) => {
    const launch = launches.get(key)!
    const share = tests.length / (tests.length + (rest.get(key)?.length ?? 0))
    if (launch.all && isWorthAll(tests) && !barred.has(key) && share >= (tests.length > MANY_TESTS ? MOST_OF_THEM : 1))
      return commandsOf(launch, launch.all, wanted.args)
    return withinLimit(tests, (some) =>
      launch
        .select(some.map((test) => below(launch.folder, test)))
        .flatMap((selection) => commandsOf(launch, selection, wanted.args)),
    )
  })
  return {
    commands,
    unrun,
    warnings: [...new Set([...batches.keys()].flatMap((key) => launches.get(key)!.warning ?? []))],
  }
}

export function commandsOf(
  { folder, starts, beforeArguments, argumentsFirst }: RunnerLaunch,
  selection: readonly string[],
  args: readonly string[],
): string[] {
  const own = args.length > 0 ? [beforeArguments ?? [], args.map(shellQuote)].flat() : []
  const words = argumentsFirst ? [own, selection.map(shellQuote)] : [selection.map(shellQuote), own]
  return starts.map((start) => inFolder(folder, [start, ...words.flat()].join(' ')))
}

/** Linux takes 128 KiB for the command of a shell. */
const LONGEST_COMMAND = 100_000

/** The commands for some tests, in as many parts as it takes for a shell to accept them. */
export function withinLimit(tests: readonly string[], commandsOf: (some: readonly string[]) => string[]): string[] {
  const commands = commandsOf(tests)
  if (tests.length < 2 || commands.every((command) => Buffer.byteLength(command) <= LONGEST_COMMAND)) return commands
  const half = tests.length >> 1
  return [tests.slice(0, half), tests.slice(half)].flatMap((some) => withinLimit(some, commandsOf))
}
