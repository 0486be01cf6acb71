import { posix } from 'node:path'
import type { Files } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import { beforeWildcard } from '../../../util/glob-limits.js'
import { baseNameOf, below, childOf, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../../util/paths.js'
import { isInstalled } from '../../../util/process/process.js'
import { withoutOptions } from '../../../util/shell-commands.js'
import { asOperand, inFolder, shellQuote } from '../../../util/shell.js'
import { filesIn } from '../../shared/ecosystem.js'
import {
  dotted,
  nearestWith,
  type Runner,
  type RunnerInput,
  type RunnerLaunch,
  type RunnerModule,
} from '../../shared/runner.js'
import { interpreterIn } from '../packages/packaging.js'
import { suiteFinder, type PythonSuite } from './suites.js'

const GUESSED = 'Nothing names a runner for the Python tests, so pytest is a guess. Set commands.fallbackTest.'
const TAKES_PATH = /^(?:-[cop]|--(?:ignore|ignore-glob|deselect|rootdir|confcutdir|basetemp|config-file))$/

export const runner: Runner = (project) => {
  const { files, importsOf } = project
  const suiteOf = suiteFinder(files)
  const pytestOf = memoised((suite: PythonSuite) => byPytest(project, suite))
  const scriptOf = memoised((suite: PythonSuite & { runner: 'script' }) => byScript(project, suite))
  return (test) => {
    const suite = suiteOf(parentOf(test))
    if (suite.runner === 'pytest') return pytestOf(suite)(test)
    const imports = (name: RegExp): boolean => importsOf(test).some(({ specifier }) => name.test(specifier))
    if (imports(/^pytest\b/)) return byPytest(project, { ...suite, call: undefined })(test)
    if (suite.runner === 'script') {
      const own = scriptOf(suite)
      // The script may refuse the name of a test that it would leave out, so it is left to decide.
      const isUpToScript = suite.skipped.sometimes.some((folder) => holds(folder, test))
      return isUpToScript
        ? { ...own, key: `${own.key}\0`, select: own.all!, all: undefined, isOpaque: true, isOptional: true }
        : own
    }
    if (!project.hintsOf(test).traits.includes('cases'))
      return /^test_/.test(baseNameOf(test)) ? asProgram(files, suite.folder) : undefined
    if (imports(/^unittest$/) && !/^(?:async )?def test|^class Test\w*:/m.test(files.text(test) ?? ''))
      return byUnittest(files, suite.folder, test)
    return { ...pytestOf(suite)(test), warning: GUESSED }
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

/** Shell text that starts Python in the environment of the nearest lockfile. */
function pythonFor(files: Files, folder: string): string {
  const managed = upwardFrom(folder)
    .map((above) => interpreterIn(filesIn(files, above)))
    .find((start) => start !== 'python')

  // Debian and macOS have no `python` outside a virtual environment.
  return (
    managed ?? (process.platform !== 'win32' && !isInstalled('python') && isInstalled('python3') ? 'python3' : 'python')
  )
}

function launch(
  runner: string,
  folder: string,
  start: readonly string[],
  listOf: (tests: readonly string[]) => string[],
  all?: readonly string[],
): RunnerLaunch {
  const command = (words: readonly string[]): string[] => [inFolder(folder, [...start, ...words].join(' '))]
  return {
    key: [folder, ...start].join('\0'),
    runner,
    folder,
    select: (tests, args) => command([...listOf(tests), ...args]),
    all: all && ((_, args) => command([...all, ...args])),
  }
}

function byPytest({ files }: RunnerInput, suite: PythonSuite): (test: string) => RunnerLaunch {
  const { folder, call } = suite
  const given = withoutCoverage(call?.args ?? [])
  const isListed = (at: number): boolean =>
    !/^-/.test(given[at]!.value) &&
    !TAKES_PATH.test(given[at - 1]?.value ?? '') &&
    files.has(resolveFrom(folder, beforeWildcard(given[at]!.value.split('::')[0]!)))
  const [options, listed] = [false, true].map((wanted) =>
    given.filter((_, at) => isListed(at) === wanted).map(({ text }) => text),
  ) as [string[], string[]]
  const added = suite.runner === 'pytest' ? (suite.settings?.('addopts') ?? []) : []
  // A part of the tests cannot reach the coverage that all of them must.
  const lifted = added.some((word) => /^--cov(?:=|$)/.test(word)) ? ['--no-cov'] : []
  // It reads `[` and `::` as parts of a test's id, so such a file is run with the folder around it.
  const accepted = (test: string): string =>
    asOperand(upwardFrom(below(folder, test)).find((path) => !/\[|::/.test(path))!)
  const start = [...(call?.variables ?? []), `${pythonFor(files, folder)} -m pytest`, ...options]
  const own = launch(
    'pytest',
    folder,
    start,
    (tests) => [...lifted, ...[...new Set(tests.map(accepted))].map(shellQuote)],
    listed,
  )
  const places = listed.map((word) => resolveFrom(folder, beforeWildcard(word)))
  // The script's own list leaves out a test that it does not name.
  const unlisted = {
    ...own,
    key: `${own.key}\0`,
    all: undefined,
    fallbacks: [launch('pytest', folder, start, () => []).select],
  }
  return (test) => (places.length === 0 || places.some((place) => holds(place, test)) ? own : unlisted)
}

/** Coverage needs a plugin that only the script's own environment may have, and says little of a part of the tests. */
function withoutCoverage<Word extends { value: string }>(words: readonly Word[]): Word[] {
  const isBare = (at: number): boolean => words[at]!.value === '--cov' && (words[at + 1]?.value ?? '-').startsWith('-')
  return withoutOptions(
    words.filter((_, at) => !isBare(at)),
    { alone: /^--(?:no-)?cov-/, valued: /^--cov(?:-(?:report|config|fail-under))?$/ },
  )
}

function byScript(
  { files }: RunnerInput,
  { folder, script, usesDiscovery, call }: PythonSuite & { runner: 'script' },
): RunnerLaunch {
  const isDjango = baseNameOf(script) === 'manage.py'
  const home = isDjango ? folder : (nearestWith(files, script, ['pyproject.toml', 'setup.py', 'setup.cfg']) ?? ROOT)
  // Python looks in the script's folder, and would test an installed copy of the project or find none.
  const path = home === folder ? [] : [`PYTHONPATH=${files.has(childOf(home, 'src')) ? 'src' : '.'}:$PYTHONPATH`]
  const given = isDjango && call?.args[0]?.value !== 'test' ? undefined : call
  const options = (given?.args ?? []).filter(
    ({ value }, at, all) =>
      value.startsWith('-') ||
      (/^-[^=]+$/.test(all[at - 1]?.value ?? '') && !files.has(childOf(folder, value.replaceAll('.', '/')))),
  )
  const start = [
    ...(given?.variables ?? []),
    ...path,
    pythonFor(files, home),
    shellQuote(below(home, script)),
    ...(isDjango ? ['test'] : []),
  ]
  const takesNames = isDjango || (usesDiscovery && /argv|argparse|unittest\.main/.test(files.text(script) ?? ''))
  const texts = options.map(({ text }) => text)
  // An option such as `--parallel` would take a name that followed it for its value.
  return launch(
    isDjango || /\bdjango\b/.test(files.text(script) ?? '') ? 'django' : 'unittest',
    home,
    start,
    (tests) => [...(takesNames ? tests.map((test) => shellQuote(dotted(below(folder, test)))) : []), ...texts],
    texts,
  )
}

function byUnittest(files: Files, folder: string, test: string): RunnerLaunch {
  // As under `discover`, a test outside any package sees the modules beside it.
  const top = upwardFrom(parentOf(test)).find((above) => above === folder || !files.has(childOf(above, '__init__.py')))!
  const places = [top, childOf(folder, 'src')].filter((place) => place !== folder && files.has(place))
  const path =
    places.length > 0
      ? [`PYTHONPATH=${shellQuote(places.map((place) => posix.relative(folder, place)).join(':'))}:$PYTHONPATH`]
      : []
  const start = [...path, `${pythonFor(files, folder)} -m unittest`]
  return launch('unittest', folder, start, (tests) =>
    tests.map((each) => shellQuote(asOperand(dotted(below(top, each))))),
  )
}

/** A test without cases does its checks when it is run. */
function asProgram(files: Files, folder: string): RunnerLaunch {
  const start = `PYTHONPATH=.:$PYTHONPATH ${pythonFor(files, folder)}`
  return {
    key: `${folder}\0${start}`,
    runner: 'script',
    folder,
    select: (tests, args) =>
      tests.map((test) => inFolder(folder, [start, shellQuote(asOperand(below(folder, test))), ...args].join(' '))),
    isOpaque: true,
  }
}

/** A test's name as a module: from the top of its package, or from the root where it lies in none. */
export function moduleNameOf(files: Files, path: string): string {
  const folders = upwardFrom(parentOf(path))
  const outside = folders.findIndex((folder) => folder === ROOT || !files.has(childOf(folder, '__init__.py')))
  return dotted(
    outside === 0 ? path : [...folders.slice(0, outside).map(baseNameOf).reverse(), baseNameOf(path)].join('/'),
  )
}

export const recorded = ['pytest', 'unittest', 'django']
