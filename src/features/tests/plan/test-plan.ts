import type { PackageTestScript, RunnerLaunch } from '../../../languages/shared/runner.js'
import { groupedBy } from '../../../util/collections.js'
import { baseNameOf, ROOT, upwardFrom } from '../../../util/paths.js'
import { shellQuote } from '../../../util/shell.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { distinct, partKeyOf, type MapPart } from '../../impact/parts.js'
import { configuredSteps, templatesOf, verificationCommands } from './configured.js'
import { byLaunch, detectedSteps, withinLimit, type DetectedSteps, type TestStep } from './detected.js'
import { launchFinder } from './launches.js'
import type { Project } from './project.js'

export interface TestRequest {
  /** The selected tests, the likeliest first. */
  tests: readonly string[]
  /** Their commands from the config run even where no test of theirs is selected. */
  parts: readonly MapPart[]
  /** Parts that are tested whole, with any tests that we do not know. */
  widened: readonly MapPart[]
  /** The parts whose verification rules apply. */
  verified: readonly MapPart[]
  /** Nothing but these tests may run. */
  isExact: boolean
  args: readonly string[]
}

export interface TestPlan extends DetectedSteps {
  /** The steps of one more try at tests that were not seen to run: their runner's own, then ever wider ones. */
  fallbackFor(tests: readonly string[], attempt: number): TestStep[]
  /** Whether a test gets another try when its command leaves no report at all. */
  needsReport(test: string): boolean
  /** Whether something runs the test whose report we cannot read. */
  isOpaque(test: string): boolean
}

/** Whether a part has a command of its own, although we may know none of its tests. */
export function isTestable(project: Project, part: MapPart): boolean {
  return (templatesOf(project, part).tests ?? testScriptAt(project, folderOf(project, part))) !== undefined
}

/** Turns tests and parts into shell commands: those of the config where it has any, else those of the tests' runners. */
export function planTests(context: ChangeContext, project: Project, order: TestRequest): TestPlan {
  const { tests, parts, widened, verified, isExact } = order
  const args = order.args.map(shellQuote)
  const known = context.tests.map((node) => context.links.paths[node]!)
  const partOf = context.parts.of
  const byPart = groupedBy(tests, (test) => partKeyOf(partOf(test)))
  const testsIn = (part: MapPart): string[] => byPart.get(partKeyOf(part)) ?? []
  const [holding, wide] = [known.map(partOf), widened].map((some) => new Set(some.map(partKeyOf))) as [
    Set<string>,
    Set<string>,
  ]
  const involved = distinct([...tests.map(partOf), ...parts, ...widened])
  const unconfigured = involved.filter((part) => !templatesOf(project, part).tests)

  const duties = involved.map((part) => ({
    part,
    tests: testsIn(part),
    isBlind: wide.has(partKeyOf(part)) && !holding.has(partKeyOf(part)),
  }))
  const configured = configuredSteps(project, duties, tests, args)
  const left = new Set(unconfigured.flatMap(testsIn))
  const others = known.filter((test) => !left.has(test))
  const launchOf = launchFinder(project)
  let barred: Set<string> | undefined
  const mayRunAll = ({ key }: RunnerLaunch): boolean =>
    !(barred ??= new Set(
      byLaunch(launchOf, isExact ? [...context.ignored, ...others] : context.ignored).map(({ launch }) => launch.key),
    )).has(key)
  const detected = detectedSteps(launchOf, {
    tests: tests.filter((test) => left.has(test)),
    others,
    mayRunAll,
    isWidened: (test) => wide.has(partKeyOf(partOf(test))),
    args,
  })
  // A package in which we know no test may still have a script that tests it.
  const withTests = new Set([...known, ...context.ignored].flatMap(upwardFrom))
  const scripts = unconfigured.flatMap((part) => {
    const folder = folderOf(project, part)
    if (withTests.has(folder)) return []
    const script = testScriptAt(project, folder)
    return script && (wide.has(partKeyOf(part)) || !script.usesKnownRunner)
      ? script.launch.select([], args).map((command) => ({ command, tests: [], launch: script.launch }))
      : []
  })
  const checks = verified.flatMap((part) => verificationCommands(project, { part, tests: testsIn(part) }))
  const steps = [
    ...configured.steps,
    ...detected.steps,
    ...scripts,
    ...checks.map((command) => ({ command, tests: [] })),
  ]
  const foreign = new Set(configured.foreign)
  const isOpaque = (test: string): boolean => (launchOf(test) as RunnerLaunch | undefined)?.isOpaque === true
  return {
    ...detected,
    steps: merged(steps),
    warnings: [...configured.warnings, ...detected.warnings],
    isOpaque,
    // A configured command that leaves no report is the user's word.
    needsReport: (test) => (left.has(test) || foreign.has(test)) && !isOpaque(test),
    fallbackFor: (missing, attempt) =>
      merged(
        // Where no config stood in its way, the runner's own command has had its turn.
        byLaunch(launchOf, attempt === 0 ? missing.filter((test) => !left.has(test)) : missing).flatMap(
          ({ launch, tests: some }) => {
            const wider = mayRunAll(launch) ? (launch.fallbacks ?? [launch.all ?? []].flat()) : []
            const commandsFor = [launch.select, ...wider][attempt]
            return commandsFor
              ? withinLimit(some, (part) => commandsFor(part, args)).map((step) => ({ ...step, launch }))
              : []
          },
        ),
      ),
  }
}

/** Each command once, with the tests of all its steps. */
function merged(steps: readonly TestStep[]): TestStep[] {
  return [...groupedBy(steps, ({ command }) => command)].map(([command, same]) => ({
    command,
    launch: same[0]!.launch,
    tests: same.flatMap(({ tests }) => tests),
  }))
}

function folderOf({ resolvedMap }: Project, { workspace }: MapPart): string {
  return resolvedMap.workspaceNamed(workspace ?? '')?.path ?? ROOT
}

function testScriptAt(project: Project, folder: string): PackageTestScript | undefined {
  return [...project.runners.values()].map((runner) => runner.testScriptAt?.(project, folder)).find(Boolean)
}

/** Gives for each test what runs it, so that tests which no command can tell apart have the same. */
export function unitFinder(context: ChangeContext, project: Project): (test: string) => string {
  const launchOf = launchFinder(project)
  return (test) => {
    const part = context.parts.of(test)
    const configured = configuredSteps(project, [{ part, tests: [test], isBlind: false }], [test], []).steps
    const launch = templatesOf(project, part).tests ? undefined : launchOf(test)
    if (typeof launch === 'object') return launch.select([test], []).join('\n')
    return configured.find(({ command }) => !command.includes(baseNameOf(test).split('.')[0]!))?.command ?? test
  }
}
