import { OPTS_OUT, type RunnerLaunch } from '../../../languages/shared/runner.js'
import { groupedBy } from '../../../util/collections.js'
import type { LaunchOf } from './launches.js'

/** Past this many tests, and this share of all that a runner has, a list saves less than it costs to read. */
const MANY_TESTS = 50
const MOST_OF_THEM = 0.9

/** One command, and the selected tests that it is there to run. */
export interface TestStep {
  command: string
  tests: readonly string[]
  /** Absent for a command of the config. */
  launch?: Pick<RunnerLaunch, 'runner' | 'folder'>
}

export interface RunRequest {
  tests: readonly string[]
  /** The tests that the runners would add if they ran all. */
  others: readonly string[]
  /** Whether a launch may run all of its tests. */
  mayRunAll: (launch: RunnerLaunch) => boolean
  /** The graph was not enough, so tests that we do not know of should run too. */
  isWidened: (test: string) => boolean
  args: readonly string[]
}

export interface DetectedSteps {
  steps: TestStep[]
  /** The tests that no command runs, and those that rule themselves out here. */
  unrun: string[]
  optedOut: string[]
  warnings: string[]
}

/** The tests of each launch, the launch of the first test first. */
export function byLaunch(launchOf: LaunchOf, tests: readonly string[]): { launch: RunnerLaunch; tests: string[] }[] {
  const keyOf = (test: string): string | undefined => {
    const launch = launchOf(test)
    return typeof launch === 'object' ? launch.key : undefined
  }
  return [...groupedBy(tests, keyOf).values()].map((some) => {
    const launches = some.map(launchOf) as RunnerLaunch[]
    // One test that is sure of the runner settles it for all.
    return { launch: launches.find(({ warning }) => !warning) ?? launches[0]!, tests: some }
  })
}

/** The commands of each test's own runner. */
export function detectedSteps(launchOf: LaunchOf, wanted: RunRequest): DetectedSteps {
  const { args, mayRunAll } = wanted
  const batches = byLaunch(launchOf, wanted.tests)
  const isWorthAll = ({ launch, tests }: (typeof batches)[number]): boolean =>
    launch.all !== undefined && (tests.length > MANY_TESTS || tests.some(wanted.isWidened))
  const rest = byLaunch(launchOf, batches.some(isWorthAll) ? wanted.others : [])
  const steps = batches.flatMap((batch) => {
    const { launch, tests } = batch
    const others = rest.find((other) => other.launch.key === launch.key)?.tests ?? []
    const share = tests.length / (tests.length + others.length)
    if (isWorthAll(batch) && share >= (tests.length > MANY_TESTS ? MOST_OF_THEM : 1) && mayRunAll(launch))
      return launch.all!(tests, args).map((command) => ({ command, tests, launch }))
    return withinLimit(tests, (some) => launch.select(some, args)).map((step) => ({ ...step, launch }))
  })
  return {
    steps,
    unrun: wanted.tests.filter((test) => launchOf(test) === undefined),
    optedOut: wanted.tests.filter((test) => launchOf(test) === OPTS_OUT),
    warnings: [...new Set(batches.flatMap(({ launch }) => launch.warning ?? []))],
  }
}

/** On Windows, package managers start programs through `cmd.exe`, which takes 8,191 characters with its own. */
const LONGEST_COMMAND = 7500

/** The steps for some tests, in as many parts as it takes for every system to accept them. */
export function withinLimit(tests: readonly string[], commandsOf: (some: readonly string[]) => string[]): TestStep[] {
  const commands = commandsOf(tests)
  const longestOf = (some: readonly string[]): number => Math.max(...some.map((command) => Buffer.byteLength(command)))
  const longest = longestOf(commands)
  // A command that is too long for one test is not helped by parts.
  if (longest <= LONGEST_COMMAND || longestOf(commandsOf(tests.slice(0, 1))) > LONGEST_COMMAND)
    return commands.map((command) => ({ command, tests }))
  const size = Math.ceil(tests.length / Math.max(2, Math.ceil((1.1 * longest) / LONGEST_COMMAND)))
  const parts = groupedBy([...tests.keys()], (at) => String(Math.floor(at / size)))
  return [...parts.values()].flatMap((part) => withinLimit(tests.slice(part[0], part.at(-1)! + 1), commandsOf))
}
