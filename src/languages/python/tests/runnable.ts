import picomatch from 'picomatch'
import { memoised } from '../../../util/collections.js'
import { beforeWildcard, isTooComplex } from '../../../util/glob-limits.js'
import { baseNameOf, below, childOf, holds, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import { optionValues } from '../../../util/shell-commands.js'
import type { LinkBuilder, TestCandidate } from '../../shared/links.js'
import { textOf } from './settings.js'
import { suiteFinder, type PythonSuite } from './suites.js'

const USUAL_FILES = ['test_*.py', '*_test.py']
const USUAL_NOT_SEARCHED = ['*.egg', '.*', '_darcs', 'build', 'CVS', 'dist', 'node_modules', 'venv']
const SAMPLE_FOLDER = /(?:^|\/)test[^/]{0,20}\/.{0,200}(?:example|sample|fixture|data)/
const OTHER_CALLS = /^(?:Makefile|tox\.ini|noxfile\.py|\.gitlab-ci\.yml|\.github\/workflows\/.*)$/

/** What pytest's config says of a path. */
interface Collection {
  isSearched(path: string): boolean
  isNamed(path: string): boolean
  hasOwnNames: boolean
  takesDoctests(path: string): boolean
}

/** Tells the files that a runner would collect: modules, and documents for their examples. */
export function runnableFinder(graph: LinkBuilder): (file: TestCandidate) => boolean {
  const suiteOf = suiteFinder(graph.files)
  const collectionOf = memoised((suite: PythonSuite) =>
    suite.runner === 'pytest' ? collection(graph, suite) : undefined,
  )
  return (file) => {
    const { path, name, role, isImported, has } = file
    const isModule = name.endsWith('.py')
    const suite = suiteOf(parentOf(path))
    const collected = collectionOf(suite)
    // A sample project has a config of its own, and the suite around it keeps out of it.
    const around = SAMPLE_FOLDER.test(suite.folder) ? upwardFrom(suite.folder).slice(1) : []
    if (
      around.some(
        (above) => collectionOf(suiteOf(above))?.isSearched(path) === false && suiteOf(above).folder !== suite.folder,
      )
    )
      return false
    if (has('inline') && collected?.takesDoctests(path) && collected.isSearched(path)) return true
    if (!isModule || name === 'conftest.py') return false
    const isTestAnywhere = (): boolean => isUsualTest(file) || (role === 'test' && !isImported && file.isAmongPrograms)
    if (suite.runner === 'script')
      return suite.usesDiscovery ? isDiscovered(graph, suite, file) : suite.script !== path && isTestAnywhere()
    // A package may offer base classes for its users' tests in a module of this name.
    if (!collected) return isTestAnywhere() && !(isImported && !(graph.files.text(path) ?? '').includes('def test'))
    if (!collected.isSearched(path)) return false
    if (!collected.isNamed(path)) return suite.runner === 'pytest' && !suite.settings && isTestAnywhere()
    // The index looks for cases only where the path speaks of tests, and only under their usual names.
    if (/test/i.test(path) && !collected.hasOwnNames)
      return has('cases') || (!isImported && /^test_|_test\.py$/.test(name))
    return collected.hasOwnNames || (graph.files.text(path) ?? '').includes('def test')
  }
}

/** unittest looks for `test*.py`, and a class that a module imports is run with that module. */
function isDiscovered(
  graph: LinkBuilder,
  { folder, script, skipped }: PythonSuite & { runner: 'script' },
  { path, name, isImported, has }: TestCandidate,
): boolean {
  const textOfTest = (): string => graph.files.text(path) ?? ''
  const inherits = (): boolean =>
    /^class \w+\(|import \*/m.test(textOfTest()) &&
    graph
      .importsOf(path)
      .some(({ targets }) => targets.some((target) => graph.hintsOf(target).traits.includes('cases')))
  if (!name.startsWith('test') || !(has('cases') || inherits()) || skipped.always.some((left) => holds(left, path)))
    return false
  if (isImported && !/def (?:test|load_tests)/.test(textOfTest())) return false
  // Django's own command also takes the name of a folder that is no package.
  const packages = upwardFrom(parentOf(path)).filter((above) => above !== folder && holds(folder, above))
  const isPackage = (above: string): boolean => graph.isFile(childOf(above, '__init__.py'))
  return (
    script.endsWith('manage.py') || packages.every((above) => isPackage(above) || /^tests?$/.test(baseNameOf(above)))
  )
}

/** By the names that pytest and unittest take without being told, or by its cases. */
function isUsualTest({ path, name, role, isImported, has }: TestCandidate): boolean {
  if (/^(?:unit)?test_.*\.py$|_tests?\.py$|^tests\.py$/.test(name))
    return has('cases') || (name.startsWith('test_') && /test[^/]{0,255}\//.test(path))
  return has('cases') && !isImported && (role === 'test' || /(?:^|\/)test/.test(path))
}

function collection(graph: LinkBuilder, { folder, settings, call }: PythonSuite & { runner: 'pytest' }): Collection {
  const scripted = call?.args.map(({ value }) => value) ?? []
  const options = [...(settings?.('addopts') ?? []), ...scripted]
  const isNamed = nameMatcher(settings?.('python_files') ?? USUAL_FILES)
  const isPassedOver = nameMatcher(settings?.('norecursedirs') ?? USUAL_NOT_SEARCHED, false)
  const isIgnoredByGlob = nameMatcher(optionValues(options, /^--ignore-glob$/), false)
  const ignored = optionValues(options, /^--ignore$/).map((path) => resolveFrom(folder, path))
  const documents = [
    ...optionValues(options, /^--doctest-glob$/),
    ...(options.includes('--doctest-rst') ? ['*.rst'] : []),
  ]
  const isDocument = nameMatcher(documents.length > 0 ? documents : ['test*.txt'])
  const takesModules =
    options.some((word) => /^--doctest-(?:modules|plus)$|^--xdoc/.test(word)) ||
    settings?.('doctest_plus')?.[0] === 'enabled'

  const starts = (settings?.('testpaths') ?? []).map((path) => resolveFrom(folder, beforeWildcard(path)))
  // `testpaths` holds only where pytest is given no path.
  const given =
    starts.length === 0
      ? []
      : graph
          .under(folder)
          .filter((path) => OTHER_CALLS.test(below(folder, path)))
          .flatMap((path) => graph.files.text(path)?.match(/\bpytest\b.{0,300}/g) ?? [])
  const named = [...scripted, ...given.flatMap((line) => line.split(/[\s"',]+/))]
    .filter((word) => /^[\w.]/.test(word))
    .map((word) => resolveFrom(folder, word))
  const tops = [...starts, ...named.filter((path) => graph.files.has(path))]

  const ignoredBy = memoised((above) => {
    const lists =
      textOf(graph.files, above, 'conftest.py')?.matchAll(/^collect_ignore(?:_glob)? = \[([^\]]*)\]/gm) ?? []
    const globs = [...lists].flatMap(([, list]) =>
      [...list!.matchAll(/(?:^|,)\s*["']([^"']+)["']\s*(?=,|$)/g)].map(([, glob]) => glob!),
    )
    const matches = nameMatcher(
      globs.flatMap((glob) => [`/${childOf(above, glob)}`, `/${resolveFrom(above, glob)}/*`]),
      false,
    )
    return globs.length > 0 ? matches : undefined
  })
  return {
    isNamed,
    hasOwnNames: ['python_functions', 'python_classes'].some((key) =>
      settings?.(key)?.some((name) => !/test/i.test(name)),
    ),
    takesDoctests: (path) =>
      path.endsWith('.py') ? takesModules && !/^(?:setup|__main__)\.py$/.test(baseNameOf(path)) : isDocument(path),
    isSearched(path) {
      const top = starts.length === 0 ? folder : tops.findLast((start) => holds(start, path))
      if (top === undefined || ignored.some((left) => holds(left, path))) return false
      const folders = upwardFrom(parentOf(path))
      return (
        !folders.some(
          (above) => above !== top && holds(top, above) && (isPassedOver(above) || isIgnoredByGlob(above)),
        ) &&
        !isIgnoredByGlob(path) &&
        !folders.some((above) => ignoredBy(above)?.(path))
      )
    },
  }
}

/** As pytest matches: a pattern without a slash against the name, and a `*` across folders too. `ifUnsure` is for one that is too complex. */
function nameMatcher(globs: readonly string[], ifUnsure = true): (path: string) => boolean {
  const matchers = globs.filter(Boolean).map((glob) => {
    if (isTooComplex(glob)) return () => ifUnsure
    const flat = (text: string): string => text.replaceAll('/', '\u0001')

    const whole = glob.includes('/') && !/^[/*]/.test(glob) ? `*/${glob}` : glob
    const matches = picomatch(flat(whole), {
      dot: true,
      nobrace: true,
      noextglob: true,
      nonegate: true,
      windows: false,
    })
    return (path: string) => matches(baseNameOf(path)) || (glob.includes('/') && matches(flat(`/${path}`)))
  })
  return (path) => matchers.some((matches) => matches(path))
}
