import type { ModuleSystem } from '../../languages/imports/index.js'
import { baseNameOf, childOf, parentOf } from '../../repo/folders.js'
import { startingWith } from '../../repo/sorted.js'
import { isRelative } from '../javascript-files.js'
import type { Draft } from './draft.js'
import { Link } from './kinds.js'
import { PYTEST_CONFIG } from './pytest.js'
import type { Named } from './quoted.js'

const RUNNER_CONFIG =
  /^(?:(?:jest|vitest|vite|karma|playwright|cypress|ava|babel)(?:[.-]\w+){0,8}\.(?:config|conf|workspace|shared|preset|base)(?:[.-]\w+)*\.\w+|jest[\w.-]*\.json|\.mocharc\.\w+|mocha\.opts|bunfig\.toml)$/

/** A key that loads files before the tests, with its value: a list, a table or the rest of the line. */
const SETUP_VALUE =
  /(?:\b(?:setup\w*|global(?:Setup|Teardown)|testEnvironment|environment|snapshotSerializers|transform|resolver|preset|preload|supportFile|files?)["']?\s*[:=]|\brequire["']?\s*:)\s*(?:\[[^\]]{0,2000}|\{[^}]{0,2000}|(?:-.*\s*){1,20}|.*)/g
const SETUP_FLAG = /(?:\s|^)(?:-r|--require|--import|--file|--loader|--preload|--setupFiles\w*)[ =]\\?["']?([\w./@-]+)/g
const PYTHON_SETUP =
  /(?:DJANGO_SETTINGS_MODULE["']?\s*[=,]\s*["']?|--ds[ =]|[\s"']-p["',\s]{0,4})([\w.]+)|pytest11["']?\]?\s*(?:=\s*)?[\w"'-]{1,200}\s*=\s*["']?([\w.]+)/g

/**
 * The runners' configs and the scripts that they import. Their strings name all sorts of files, such as aliases and
 * what to leave out of coverage, so only the files that they load are links.
 */
export function runnerConfigsOf(draft: Draft): Set<string> {
  const configs = new Set(draft.paths.filter(isRunnerConfig))
  for (const config of configs)
    for (const target of draft.graph.importsOf(config).flatMap(({ targets }) => targets))
      if (['config', 'tooling'].includes(draft.roleOf(target))) configs.add(target)
  return configs
}

export function isRunnerConfig(path: string): boolean {
  return RUNNER_CONFIG.test(baseNameOf(path))
}

/** Links each test to what its runner loads for it: configs, setup files and `conftest.py`. */
export function linkSetup(
  draft: Draft,
  tests: readonly string[],
  resolve: (from: string, quoted: string) => Named,
): void {
  const isTest = new Set(tests)
  const setUp = (folder: string, system: ModuleSystem, files: readonly string[]): void => {
    const loaded = [...new Set(files)].filter((file) => !isTest.has(file))
    if (loaded.length === 0) return
    for (const test of startingWith(tests, childOf(folder, '')))
      if (draft.systemOf(test) === system) for (const file of loaded) draft.link(test, file, Link.setup)
  }
  const filesNamed = (from: string, names: readonly string[]): string[] =>
    names.flatMap((name) => resolve(from, name).flatMap(([target]) => (typeof target === 'string' ? [target] : [])))

  for (const path of draft.paths) {
    const [name, folder] = [baseNameOf(path), parentOf(path)]
    if (name === 'conftest.py') setUp(folder, 'python', [path])
    else if (name.endsWith('.snap')) {
      const owner = childOf(parentOf(folder), name.slice(0, -'.snap'.length))
      if (isTest.has(owner)) draft.link(owner, path, Link.name)
    } else if (
      /^setupTests\.[jt]sx?$/.test(name) ||
      (draft.isOfTests(path) && draft.hintsOf(path).traits.includes('hooks'))
    )
      setUp(folder, 'javascript', [path])
    else if (baseNameOf(folder) === '__mocks__') {
      const mocked = childOf(parentOf(folder), name)
      // Without a file beside it, it stands in for a package.
      if (draft.isFile(mocked)) draft.link(mocked, path, Link.guess)
      else setUp(parentOf(folder), 'javascript', [path])
    } else if (PYTEST_CONFIG.test(name) || name === 'manage.py') {
      const modules = [...(draft.files.text(path) ?? '').matchAll(PYTHON_SETUP)].map(
        ([, one, other]) => (one ?? other)!,
      )
      setUp(folder, 'python', filesNamed(childOf(folder, 'any.py'), modules))
    } else if (name === 'package.json')
      setUp(folder, 'javascript', filesNamed(childOf(folder, 'any.js'), setupIn(runnerPartOf(draft, path))))
    else if (isRunnerConfig(path)) {
      const script = childOf(folder, 'any.js')
      const quoted = filesNamed(script, draft.hintsOf(path).quoted).filter(
        (file) => draft.isOfTests(file) || /setup/i.test(file),
      )
      // Such a config in a folder of its own, as `config/jest.config.js` is, serves its whole workspace.
      const served = startingWith(tests, childOf(folder, '')).length > 0 ? folder : draft.homeOf(path)
      setUp(served, 'javascript', [path, ...quoted, ...filesNamed(script, setupIn(draft.files.text(path) ?? ''))])
    }
  }
}

function runnerPartOf(draft: Draft, manifest: string): string {
  const { jest, mocha, ava, scripts = {} } = draft.graph.sources.json(manifest) ?? {}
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
