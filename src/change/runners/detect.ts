import { moduleSystemOf, type ModuleSystem } from '../../languages/imports/index.js'
import { shellQuote } from '../../receipt/shell.js'
import { below } from '../../repo/folders.js'
import { groupedBy } from '../../repo/grouped.js'
import { inFolder } from '../../workspaces/runners.js'
import { cargoRunner } from './cargo.js'
import { goRunner } from './go.js'
import { javascriptRunner } from './javascript.js'
import { jvmRunner } from './jvm.js'
import { pythonRunner } from './python.js'
import { type Launch, type Project, type Runner } from './runner.js'
import { withinLimit } from './limit.js'

const RUNNERS: Record<ModuleSystem, Runner> = {
  javascript: javascriptRunner,
  python: pythonRunner,
  go: goRunner,
  rust: cargoRunner,
  jvm: jvmRunner,
}

/** Past this many tests, and this share of all that a runner has, a list saves less than it costs to read. */
const MANY_TESTS = 50
const MOST_OF_THEM = 0.9

export interface Wanted {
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
  wanted: Wanted,
): { commands: string[]; unrun: string[]; warnings: string[] } {
  const runners: Partial<Record<ModuleSystem, ReturnType<Runner>>> = {}
  const launches = new Map<string, Launch>()
  const keyOf = (test: string): string => {
    const system = test.endsWith('.groovy') ? 'jvm' : moduleSystemOf(test)
    const launch = system && (runners[system] ??= RUNNERS[system](project))(test)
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
  { folder, starts, beforeArguments, argumentsFirst }: Launch,
  selection: readonly string[],
  args: readonly string[],
): string[] {
  const own = args.length > 0 ? [beforeArguments ?? [], args.map(shellQuote)].flat() : []
  const words = argumentsFirst ? [own, selection.map(shellQuote)] : [selection.map(shellQuote), own]
  return starts.map((start) => inFolder(folder, [start, ...words.flat()].join(' ')))
}
