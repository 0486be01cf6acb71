import { parseJsonDocument } from '../../repo/config/json-document.js'
import { memoised } from '../../util/collections.js'
import { stringOf, tableAt, type Table } from '../../util/loose-values.js'
import { below, childOf, holds, parentOf, ROOT, upwardFrom } from '../../util/paths.js'
import { shellQuote } from '../../util/shell.js'
import { filesIn } from '../shared/ecosystem.js'
import type { RunnerLaunch, Runner, RunnerInput, RunnerModule } from '../shared/runner.js'
import { npm } from './npm.js'
import { runtimeFinder } from './runtimes.js'
import { callsIn, configOf, type ScriptCall } from './test-scripts.js'
import { TEST_TOOLS, UNIT_RUNNERS, type TestToolName } from './test-tools.js'

/** How each package manager starts an installed program, without downloading one. */
const EXEC: Partial<Record<string, string>> = {
  npm: 'npx --no-install',
  pnpm: 'pnpm exec',
  yarn: 'yarn run',
  bun: 'bun run',
}

export const runner: Runner = (project) => {
  const { files } = project
  const manifestIn = memoised((folder) => manifestOf(project, folder))
  const scriptsIn = (folder: string): Table => tableAt(manifestIn(folder), 'scripts')
  const hasConfig = (name: TestToolName, folder: string): boolean =>
    (name !== 'node' && name in manifestIn(folder)) ||
    TEST_TOOLS[name].configs.some((config) => files.has(childOf(folder, config)))
  const isSetUp = (name: TestToolName, folder: string): boolean =>
    hasConfig(name, folder) || callsIn(scriptsIn(folder), name).length > 0
  const isNeeded = (name: TestToolName, folder: string): boolean =>
    ['devDependencies', 'dependencies'].some(
      (section) => (TEST_TOOLS[name].dependency ?? '') in tableAt(manifestIn(folder), section),
    )

  const launchOf = (name: TestToolName, folder: string): RunnerLaunch => {
    const { verb = [], select, findsAll, configs } = TEST_TOOLS[name]
    const manager = managerOf(project, folder)
    const scripted = callsIn(scriptsIn(folder), name)
    const lacksDefault = hasConfig(name, folder) && !scripted.some((call) => ['', ...configs].includes(configOf(call)))
    const plain: ScriptCall = { program: name, variables: [], flags: [], builds: [] }
    // Which config holds a test cannot be told without running it, so each is given all and runs its own.
    const calls = findsAll ? [...(lacksDefault ? [plain] : []), ...scripted] : scripted.slice(0, 1)
    const tolerance = calls.length < 2 ? [] : name === 'playwright' ? '--pass-with-no-tests' : '--passWithNoTests'
    const starts = (calls.length > 0 ? calls : [plain]).map((call) => {
      const program = [call.program === 'node' ? [] : EXEC[manager]!, call.program, verb]
      return startOf(call, manager, program.flat(), [tolerance].flat())
    })
    const hooks =
      name === 'mocha'
        ? project
            .filesWith('hooks')
            .filter((file) => holds(folder, file))
            .map((file) => below(folder, file))
        : []
    return {
      folder,
      starts,
      select: (tests) => select([...hooks, ...tests]),
      argumentsFirst: name === 'node',
      ...(findsAll && { all: [] }),
    }
  }
  const launchIn = memoised((key): RunnerLaunch | undefined => {
    const [stated, from] = key.split('\0') as [TestToolName | '', string]
    const folders = upwardFrom(from)
    for (const says of [isSetUp, isNeeded])
      for (const folder of folders) {
        const name = (stated ? [stated] : UNIT_RUNNERS).find((known) => says(known, folder))
        if (name) return launchOf(name, folder)
      }
    if (stated)
      return launchOf(
        stated,
        stated === 'node' ? ROOT : (folders.find((folder) => files.has(childOf(folder, 'package.json'))) ?? ROOT),
      )
    const folder = folders.find((above) => hasTestScript(scriptsIn(above)))
    return folder === undefined ? undefined : testScriptIn(project, folder)
  })
  const runtimeOf = runtimeFinder(project)

  return (test) => {
    const runtime = runtimeOf(test)
    if (runtime) return inRuntime(project, runtime.folder, runtime.calls)
    const imports = project.importsOf(test)
    const stated = (Object.keys(TEST_TOOLS) as TestToolName[]).find((name) =>
      imports.some(({ specifier }) => specifier === TEST_TOOLS[name].imported),
    )
    return /\.cy\.\w+$/.test(test) ? undefined : launchIn(`${stated ?? ''}\0${parentOf(test)}`)
  }
}

const OWN_COMMAND =
  /^(?:node|npx|(?:(?:pnpm|yarn|bun) (?:exec |run )?)?(?:vitest|jest|mocha))\b|^(?:npm|pnpm|yarn|bun)\b/

export const isOwnCommand = (command: string): boolean => OWN_COMMAND.test(command)

export const testScriptAt: RunnerModule['testScriptAt'] = (project, folder) => {
  const launch = testScriptIn(project, folder)
  const scripts = tableAt(manifestOf(project, folder), 'scripts')
  return launch && { launch, usesKnownRunner: UNIT_RUNNERS.some((name) => callsIn(scripts, name).length > 0) }
}

function inRuntime(project: RunnerInput, folder: string, calls: readonly ScriptCall[]): RunnerLaunch {
  return {
    folder,
    starts: calls.map((call) => startOf(call, managerOf(project, folder), [call.program, 'test'])),
    // To Bun, a path without `./` is a filter on the names of files.
    select: (tests) => [tests.map((test) => `./${test}`)],
  }
}

function startOf(
  { variables, flags, builds }: ScriptCall,
  manager: string,
  program: string[],
  ours: string[] = [],
): string {
  const command = [...variables, ...program, ...flags.map(shellQuote), ...ours].join(' ')
  return [...builds.map((build) => `${manager} run ${shellQuote(build)}`), command].join(' && ')
}

/** For a runner that we do not know, and for a package whose tests we do not. */
function testScriptIn(project: RunnerInput, folder: string): RunnerLaunch | undefined {
  if (!hasTestScript(tableAt(manifestOf(project, folder), 'scripts'))) return undefined
  const manager = managerOf(project, folder)
  return {
    folder,
    starts: [`${manager} run test`],
    select: () => [[]],
    ...(manager === 'npm' && { beforeArguments: '--' }),
  }
}

function manifestOf({ files }: RunnerInput, folder: string): Table {
  return tableAt(parseJsonDocument(files.text(childOf(folder, 'package.json')) ?? '{}').value)
}

function hasTestScript({ test }: Table): boolean {
  return !(stringOf(test) ?? 'no test specified').includes('no test specified')
}

function managerOf({ files, configuredRunner: configured }: RunnerInput, folder: string): string {
  if (configured !== undefined && Object.hasOwn(EXEC, configured)) return configured
  const found = upwardFrom(folder).map((above) => npm.runnerIn(filesIn(files, above)))
  return found.find((manager) => manager !== 'npm') ?? 'npm'
}
