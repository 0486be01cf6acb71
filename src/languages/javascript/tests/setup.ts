import { startingWith } from '../../../util/bisect.js'
import { baseNameOf, childOf, parentOf } from '../../../util/paths.js'
import { Link, type LinkBuilder, type TestSetup } from '../../shared/links.js'
import { isRelative } from '../modules/module-files.js'
import { Claim } from './scopes.js'
import type { TestSetups } from './setups.js'
import { MOCHA } from './tools.js'

const RUNNER_CONFIG =
  /^(?:(?:jest|vitest|vite|karma|playwright|cypress|ava|babel)(?:[.-]\w+){0,8}\.(?:config|conf|workspace|shared|preset|base)(?:[.-]\w+)*\.\w+|jest[\w.-]*\.json|\.mocharc\.\w+|mocha\.opts|bunfig\.toml)$/

/** A key that loads files before the tests, with its value: a list, a table or the rest of the line. */
const SETUP_VALUE =
  /(?:\b(?:setup\w*|global(?:Setup|Teardown)|testEnvironment|environment|snapshotSerializers|transform|resolver|preset|preload|supportFile|files?)["']?\s*[:=]|\brequire["']?\s*:)\s*(?:\[[^\]]{0,2000}|\{[^}]{0,2000}|(?:-.*\s*){1,20}|.*)/g
const SETUP_FLAG = /(?:\s|^)(?:-r|--require|--import|--file|--loader|--preload|--setupFiles\w*)[ =]\\?["']?([\w./@-]+)/g

/** The runners' configs, and the scripts that they import. */
export function runnerConfigsOf(graph: LinkBuilder): Set<string> {
  const configs = new Set(graph.paths.filter(isRunnerConfig))
  for (const config of configs)
    for (const target of graph.importsOf(config).flatMap(({ targets }) => targets))
      if (['config', 'tooling'].includes(graph.roleOf(target))) configs.add(target)
  return configs
}

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(baseNameOf(path))
}

/** Links each test to what its runner loads for it: configs, setup files and mocks. */
export function linkSetup(graph: LinkBuilder, setups: TestSetups, { tests, setUp, filesNamed }: TestSetup): void {
  const calls = [...new Set(tests.map(parentOf))].flatMap(setups.above).flatMap((script) => script.calls)
  // Mocha loads every file on its list into one process.
  for (const { command, claimOn } of new Set(calls.filter(({ tool }) => tool === MOCHA)))
    setUp(
      command.folder,
      graph.under(command.folder).filter((path) => claimOn(path) === Claim.yes),
    )
  for (const path of graph.paths) {
    const [name, folder] = [baseNameOf(path), parentOf(path)]
    const script = childOf(folder, 'any.js')
    if (/^setupTests\.[jt]sx?$/.test(name) || (graph.isOfTests(path) && graph.hintsOf(path).traits.includes('hooks')))
      setUp(folder, [path])
    else if (baseNameOf(folder) === '__mocks__') {
      const mocked = childOf(parentOf(folder), name)
      // Without a file beside it, it stands in for a package.
      if (graph.isFile(mocked)) graph.link(mocked, path, Link.guess)
      else setUp(parentOf(folder), [path])
    } else if (name === 'package.json') setUp(folder, filesNamed(script, setupIn(runnerPartOf(graph, path))))
    else if (isRunnerConfig(path)) {
      const quoted = filesNamed(script, graph.hintsOf(path).quoted).filter(
        (file) => graph.isOfTests(file) || /setup/i.test(file),
      )
      // Such a config in a folder of its own, as `config/jest.config.js` is, serves its whole workspace.
      const served = startingWith(tests, childOf(folder, '')).length > 0 ? folder : graph.homeOf(path)
      setUp(served, [path, ...quoted, ...filesNamed(script, setupIn(graph.files.text(path) ?? ''))])
    }
  }
}

function runnerPartOf(graph: LinkBuilder, manifest: string): string {
  const { jest, mocha, ava, scripts = {} } = graph.resolverInput.json(manifest) ?? {}
  const testScripts = Object.entries(scripts ?? {}).filter(([name]) => name.startsWith('test'))
  return JSON.stringify([jest, mocha, ava, testScripts], undefined, 1)
}

function setupIn(text: string): string[] {
  const values =
    text
      .match(SETUP_VALUE)
      ?.flatMap((value) => value.replace(/^[^:=]*[:=]/, '').match(/(?<![\w@<>./-])[\w@<>./-]*[./][\w./-]+/g) ?? []) ??
    []
  const flagged = [...text.matchAll(SETUP_FLAG)].map(([, name]) => name!)
  return [...values, ...flagged].flatMap((name) =>
    isRelative(name) || /^[<@]/.test(name) ? [name] : [name, `./${name}`],
  )
}
