import type { Files } from '../../repo/files/cached.js'
import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, parentOf, ROOT, upwardFrom } from '../../util/paths.js'
import { asOperand } from '../../util/shell.js'
import { dotted, nearestWith, type Runner, type RunnerLaunch } from '../shared/runner.js'
import { interpreterIn } from './packaging.js'

const PROJECT_FILES = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'manage.py']
const NAMING_TOOLS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'requirements.txt', 'requirements-dev.txt']

export const runner: Runner = ({ files, importsOf }) => {
  const python = interpreterIn(files)
  const namesPytest = memoised(
    (folder) =>
      ['pytest.ini', 'conftest.py'].some((name) => files.has(childOf(folder, name))) ||
      NAMING_TOOLS.some(
        (name) => files.has(childOf(folder, name)) && /\bpytest\b/.test(files.text(childOf(folder, name)) ?? ''),
      ),
  )
  const launchIn = memoised((key): RunnerLaunch => {
    const from = key.slice(1)
    const folder = nearestWith(files, childOf(from, 'any'), PROJECT_FILES) ?? ROOT
    const isSure = key.startsWith('+') || upwardFrom(from).some(namesPytest)
    if (!isSure && files.has(childOf(folder, 'manage.py')))
      return { folder, starts: [`${python} manage.py test`], select: (tests) => [tests.map(dotted)], all: [] }
    const warning = 'Nothing names a runner for the Python tests, so pytest is a guess. Set commands.fallbackTest.'
    return {
      folder,
      starts: [`${python} -m pytest`],
      select: (tests) => [[...new Set(tests.map(acceptedByPytest))]],
      all: [],
      ...(!isSure && { warning }),
    }
  })
  return (test) =>
    launchIn(`${importsOf(test).some(({ specifier }) => /^pytest\b/.test(specifier)) ? '+' : '-'}${parentOf(test)}`)
}

/** A test's name as a module: from the top of its package, or from the root where it lies in none. */
export function moduleNameOf(files: Files, path: string): string {
  const folders = upwardFrom(parentOf(path))
  const outside = folders.findIndex((folder) => folder === ROOT || !files.has(childOf(folder, '__init__.py')))
  return dotted(
    outside === 0 ? path : [...folders.slice(0, outside).map(baseNameOf).reverse(), baseNameOf(path)].join('/'),
  )
}

/** It reads `[` and `::` as parts of a test's id, so such a file is run with the folder around it. */
function acceptedByPytest(test: string): string {
  return asOperand(upwardFrom(test).find((path) => !/\[|::/.test(path))!)
}
