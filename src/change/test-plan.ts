import type { Config } from '../config/schema.js'
import { decodeHints } from '../indexing/file-facts.js'
import { ROOT, upwardFrom } from '../repo/folders.js'
import { groupedBy } from '../repo/grouped.js'
import { memoised } from '../repo/memoised.js'
import { filesOf } from '../repo/remembered.js'
import { configuredCommands, templatesOf, verificationCommands } from './configured.js'
import { distinct, keyOf, type Part } from './parts.js'
import { commandsOf, detectedCommands } from './runners/detect.js'
import { scriptUsesKnownRunner, testScriptIn } from './runners/javascript.js'
import type { Project } from './runners/runner.js'
import type { Setting } from './setting.js'

export interface Order {
  /** The likeliest first. */
  tests: readonly string[]
  /** Their commands from the config run even where no test of theirs is selected. */
  parts: readonly Part[]
  /** Parts that are tested whole, with any tests that we do not know. */
  widened: readonly Part[]
  /** Their verification rules apply. */
  verified: readonly Part[]
  /** Nothing but these tests may run. */
  isExact: boolean
  args: readonly string[]
}

export interface Plan {
  commands: string[]
  /** Selected tests that no command runs. */
  unrun: string[]
  warnings: string[]
}

export function projectOf({ snapshot, index, links, parts }: Setting, config: Config): Project {
  const files = filesOf(snapshot)
  return {
    files: { has: (path) => snapshot.listing.files.has(path), text: memoised((path) => files.text(path)) },
    atlas: parts.atlas,
    config,
    importsOf: (path) => links.storedImports.get(path) ?? '',
    hooks: () =>
      [...index.stored('hints')]
        .flatMap(([path, stored]) => (decodeHints(stored).traits.includes('hooks') ? [path] : []))
        .sort(),
  }
}

/** Whether a part has a command of its own, although we may know none of its tests. */
export function isTestable(project: Project, part: Part): boolean {
  return (templatesOf(project, part).tests ?? testScriptIn(project, folderOf(project, part))) !== undefined
}

/** Turns tests and parts into shell commands: those of the config where it has any, else those of the tests' runners. */
export function planTests(setting: Setting, project: Project, order: Order): Plan {
  const { tests, parts, widened, verified, isExact, args } = order
  const known = setting.tests.map((node) => setting.links.paths[node]!)
  const partOf = setting.parts.of
  const byPart = groupedBy(tests, (test) => keyOf(partOf(test)))
  const testsIn = (part: Part): string[] => byPart.get(keyOf(part)) ?? []
  const [holding, wide] = [known.map(partOf), widened].map((some) => new Set(some.map(keyOf))) as [
    Set<string>,
    Set<string>,
  ]
  const involved = distinct([...tests.map(partOf), ...parts, ...widened])
  const unconfigured = involved.filter((part) => !templatesOf(project, part).tests)

  const duties = involved.map((part) => ({
    part,
    tests: testsIn(part),
    isBlind: wide.has(keyOf(part)) && !holding.has(keyOf(part)),
  }))
  const configured = configuredCommands(project, duties, tests, args)
  const left = new Set(unconfigured.flatMap(testsIn))
  const others = known.filter((test) => !left.has(test))
  const detected = detectedCommands(project, {
    tests: tests.filter((test) => left.has(test)),
    others,
    ruledOut: isExact ? [...setting.ignored, ...others] : setting.ignored,
    isWidened: (test) => wide.has(keyOf(partOf(test))),
    args,
  })
  // A package in which we know no test may still have a script that tests it.
  const withTests = new Set([...known, ...setting.ignored].flatMap(upwardFrom))
  const scripts = unconfigured.flatMap((part) => {
    const folder = folderOf(project, part)
    if (withTests.has(folder)) return []
    const launch =
      wide.has(keyOf(part)) || !scriptUsesKnownRunner(project, folder) ? testScriptIn(project, folder) : undefined
    return launch ? commandsOf(launch, [], args) : []
  })
  const checks = verified.flatMap((part) => verificationCommands(project, { part, tests: testsIn(part) }))
  return {
    commands: [...new Set([...configured.commands, ...detected.commands, ...scripts, ...checks])],
    unrun: detected.unrun,
    warnings: [...configured.warnings, ...detected.warnings],
  }
}

function folderOf({ atlas }: Project, { workspace }: Part): string {
  return atlas.workspaceNamed(workspace ?? '')?.path ?? ROOT
}
