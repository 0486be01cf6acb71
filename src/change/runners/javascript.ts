import { parseJsonDocument } from '../../config/json-document.js'
import { stringOf, tableAt, type Table } from '../../config/loose.js'
import { shellQuote } from '../../receipt/shell.js'
import { below, childOf, holds, parentOf, ROOT, upwardFrom } from '../../repo/folders.js'
import { memoised } from '../../repo/memoised.js'
import { runtimeFinder } from './javascript-runtimes.js'
import { TOOLS, UNIT_RUNNERS, type Name } from './javascript-tools.js'
import { runnerIn, type Launch, type Project, type Runner } from './runner.js'
import { callsIn, configOf, type ScriptCall } from './scripts.js'

/** How each package manager starts an installed program, without downloading one. */
const EXEC: Partial<Record<string, string>> = {
  npm: 'npx --no-install',
  pnpm: 'pnpm exec',
  yarn: 'yarn run',
  bun: 'bun run',
}

export const javascriptRunner: Runner = (project) => {
  const { files } = project
  const manifestIn = memoised((folder) => manifestOf(project, folder))
  const scriptsIn = (folder: string): Table => tableAt(manifestIn(folder), 'scripts')
  const hasConfig = (name: Name, folder: string): boolean =>
    (name !== 'node' && name in manifestIn(folder)) ||
    TOOLS[name].configs.some((config) => files.has(childOf(folder, config)))
  const isSetUp = (name: Name, folder: string): boolean =>
    hasConfig(name, folder) || callsIn(scriptsIn(folder), name).length > 0
  const isNeeded = (name: Name, folder: string): boolean =>
    ['devDependencies', 'dependencies'].some(
      (section) => (TOOLS[name].dependency ?? '') in tableAt(manifestIn(folder), section),
    )

  const launchOf = (name: Name, folder: string): Launch => {
    const { verb = [], select, findsAll, configs } = TOOLS[name]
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
            .hooks()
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
  const launchIn = memoised((key): Launch | undefined => {
    const [stated, from] = key.split('\0') as [Name | '', string]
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
    const imports = `${project.importsOf(test)}\n`
    const stated = (Object.keys(TOOLS) as Name[]).find((name) =>
      [' ', '\n'].some((end) => imports.includes(` ${TOOLS[name].imported ?? '\0'}${end}`)),
    )
    return /\.cy\.\w+$/.test(test) ? undefined : launchIn(`${stated ?? ''}\0${parentOf(test)}`)
  }
}

function inRuntime(project: Project, folder: string, calls: readonly ScriptCall[]): Launch {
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
export function testScriptIn(project: Project, folder: string): Launch | undefined {
  if (!hasTestScript(tableAt(manifestOf(project, folder), 'scripts'))) return undefined
  const manager = managerOf(project, folder)
  return {
    folder,
    starts: [`${manager} run test`],
    select: () => [[]],
    ...(manager === 'npm' && { beforeArguments: '--' }),
  }
}

/** Such a runner would find no more tests than we do. */
export function scriptUsesKnownRunner(project: Project, folder: string): boolean {
  return UNIT_RUNNERS.some((name) => callsIn(tableAt(manifestOf(project, folder), 'scripts'), name).length > 0)
}

function manifestOf({ files }: Project, folder: string): Table {
  return tableAt(parseJsonDocument(files.text(childOf(folder, 'package.json')) ?? '{}').value)
}

function hasTestScript({ test }: Table): boolean {
  return !(stringOf(test) ?? 'no test specified').includes('no test specified')
}

function managerOf({ files, config }: Project, folder: string): string {
  const configured = config.commands?.runner
  if (configured !== undefined && Object.hasOwn(EXEC, configured)) return configured
  const found = upwardFrom(folder).map((above) => runnerIn(files, above, 'npm'))
  return found.find((manager) => manager !== 'npm') ?? 'npm'
}
