import type { Files } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import { childOf, parentOf, ROOT, upwardFrom } from '../../../util/paths.js'
import type { RecipeCall } from '../../shared/recipes.js'
import { PYTEST_CONFIGS, pytestSettingsIn, scriptedCallIn, textOf, type PytestSettings } from './settings.js'

/** The folders that a runner script leaves out: by a constant, or only under some condition. */
interface SkippedFolders {
  always: string[]
  sometimes: string[]
}

/** What runs the Python tests of a folder. */
export type PythonSuite = { folder: string; call: RecipeCall | undefined } & (
  | { runner: 'pytest'; settings: PytestSettings | undefined }
  /** A script of the project's own. One that `usesDiscovery` of unittest takes the names of modules from its folder. */
  | { runner: 'script'; script: string; usesDiscovery: boolean; skipped: SkippedFolders }
  | { runner: 'unknown' }
)

const PROJECT_FILES = [...PYTEST_CONFIGS, 'setup.py', 'manage.py']
const NAMING_TOOLS = [
  'pyproject.toml',
  'setup.cfg',
  'setup.py',
  'tox.ini',
  'noxfile.py',
  'Pipfile',
  'requirements.txt',
  'requirements-dev.txt',
  'requirements-test.txt',
]
const RUNNER_SCRIPTS = ['runtests.py', 'run_tests.py', 'run-tests.py', 'manage.py']

const PYTEST_PROGRAM = /(?:^|\/)py\.?test$/

/** Gives the suite of the tests in a folder. */
export function suiteFinder(files: Files): (folder: string) => PythonSuite {
  const has = (folder: string, name: string): boolean => files.has(childOf(folder, name))
  const settingsIn = memoised((folder) => pytestSettingsIn(files, folder))
  const callIn = memoised((folder) => scriptedCallIn(files, folder, PYTEST_PROGRAM))
  const namesPytest = memoised(
    (folder) =>
      has(folder, 'conftest.py') || NAMING_TOOLS.some((name) => /\bpytest\b/.test(textOf(files, folder, name) ?? '')),
  )
  const scriptIn = memoised((folder) =>
    RUNNER_SCRIPTS.find((name) => has(folder, name) && !/\bpytest\b/.test(textOf(files, folder, name) ?? '')),
  )
  const byScript = memoised((script): PythonSuite => {
    const call = scriptedCallIn(files, parentOf(script), /(?:^|\/)(?:manage|run[_-]?tests)\.py$/)
    const usesDiscovery = script.endsWith('manage.py') || /\b(?:unittest|django)\b/.test(files.text(script) ?? '')
    return {
      runner: 'script',
      folder: parentOf(script),
      script,
      usesDiscovery,
      skipped: skippedBy(files, script),
      call,
    }
  })
  const byPytest = memoised((folder): PythonSuite => ({
    runner: 'pytest',
    folder,
    settings: settingsIn(folder),
    call: callIn(folder),
  }))
  const unknownIn = memoised((folder): PythonSuite => ({ runner: 'unknown', folder, call: undefined }))
  return memoised((from): PythonSuite => {
    const folders = upwardFrom(from)
    const folder = folders.find((above) => PROJECT_FILES.some((name) => has(above, name))) ?? ROOT
    if (folders.some((above) => settingsIn(above) !== undefined || namesPytest(above)) || callIn(folder))
      return byPytest(folder)
    const home = folders.find(scriptIn)
    if (home !== undefined) return byScript(childOf(home, scriptIn(home)!))
    return unknownIn(folder)
  })
}

function skippedBy(files: Files, script: string): SkippedFolders {
  const text = files.text(script) ?? ''
  const foldersIn = (lists: RegExp): string[] =>
    (text.match(lists) ?? [])
      .flatMap((list) => list.match(/(?<=["'])\w+(?=["'])/g) ?? [])
      .map((name) => childOf(parentOf(script), name))
      .filter((folder) => files.has(folder))
  return {
    always: foldersIn(/^\w{0,40}(?:SKIP|EXCLUDE|IGNORE)\w{0,40} = [[({][^\])}]*/gm),
    sometimes: foldersIn(/(?:skip|exclude|ignore)[\w[\]"']{0,40}\.(?:add|append)\(.*/gi),
  }
}
