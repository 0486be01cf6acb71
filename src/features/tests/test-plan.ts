import type { PackageTestScript } from '../../languages/shared/runner.js'
import { groupedBy } from '../../util/collections.js'
import { ROOT, upwardFrom } from '../../util/paths.js'
import type { ChangeContext } from '../impact/change-context.js'
import { distinct, partKeyOf, type MapPart } from '../impact/parts.js'
import { configuredCommands, templatesOf, verificationCommands } from './configured.js'
import { commandsOf, detectedCommands } from './detected.js'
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

export interface TestPlan {
  commands: string[]
  /** Selected tests that no command runs. */
  unrun: string[]
  warnings: string[]
}

/** Whether a part has a command of its own, although we may know none of its tests. */
export function isTestable(project: Project, part: MapPart): boolean {
  return (templatesOf(project, part).tests ?? testScriptAt(project, folderOf(project, part))) !== undefined
}

/** Turns tests and parts into shell commands: those of the config where it has any, else those of the tests' runners. */
export function planTests(context: ChangeContext, project: Project, order: TestRequest): TestPlan {
  const { tests, parts, widened, verified, isExact, args } = order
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
  const configured = configuredCommands(project, duties, tests, args)
  const left = new Set(unconfigured.flatMap(testsIn))
  const others = known.filter((test) => !left.has(test))
  const detected = detectedCommands(project, {
    tests: tests.filter((test) => left.has(test)),
    others,
    ruledOut: isExact ? [...context.ignored, ...others] : context.ignored,
    isWidened: (test) => wide.has(partKeyOf(partOf(test))),
    args,
  })
  // A package in which we know no test may still have a script that tests it.
  const withTests = new Set([...known, ...context.ignored].flatMap(upwardFrom))
  const scripts = unconfigured.flatMap((part) => {
    const folder = folderOf(project, part)
    if (withTests.has(folder)) return []
    const script = testScriptAt(project, folder)
    return script && (wide.has(partKeyOf(part)) || !script.usesKnownRunner) ? commandsOf(script.launch, [], args) : []
  })
  const checks = verified.flatMap((part) => verificationCommands(project, { part, tests: testsIn(part) }))
  return {
    commands: [...new Set([...configured.commands, ...detected.commands, ...scripts, ...checks])],
    unrun: detected.unrun,
    warnings: [...configured.warnings, ...detected.warnings],
  }
}

function folderOf({ resolvedMap }: Project, { workspace }: MapPart): string {
  return resolvedMap.workspaceNamed(workspace ?? '')?.path ?? ROOT
}

function testScriptAt(project: Project, folder: string): PackageTestScript | undefined {
  return [...project.runners.values()].map((runner) => runner.testScriptAt?.(project, folder)).find(Boolean)
}
