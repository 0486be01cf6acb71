import { conventionFor, exampleLanguageOf, isCode, moduleSystemOf } from '../../languages/lookup.js'
import type { TestCandidate } from '../../languages/shared/links.js'
import { groupedBy, memoised } from '../../util/collections.js'
import { baseNameOf, parentOf, upwardFrom } from '../../util/paths.js'
import { isInFixtureFolder } from '../files/roles.js'
import {
  hasTestEnding,
  isHelper,
  isInLibrary,
  isInTestFolder,
  isNamedAmongTests,
  isSample,
  mayHoldTests,
} from '../files/test-files.js'
import type { GraphBuilder } from './builder.js'
import type { Linkers } from './quoted.js'

/** A program in a folder of tests that needs no extension, or whose extension says that it is a test. */
const TEST_PROGRAM = /^[a-z]*test$|\.(?:t|[a-z]*test|feature|robot)$/
/** Such a name is a test's only by its form, as `test_helper.rb` is. */
const SERVES_TESTS = /(?:help(?:ers?)?|util(?:s|ities)?|support|setup|common|base|main|extra)\.\w+$/i
/** Files without cases or a test's name are the tests of a folder once they are this many, and this many times the others. */
const FEWEST_PROGRAMS = 3
const LEAST_MAJORITY = 3

/** The files that a runner would run. `isImported` tells whether other code imports a file, or names it. */
export function runnableTests(graph: GraphBuilder, linkers: Linkers, isImported: (path: string) => boolean): string[] {
  const isAmongPrograms = programsFinder(graph)
  return graph.paths.filter((path) => {
    const { traits } = graph.hintsOf(path)
    const isAmongTests = graph.isOfTests(path)
    const mayBeOne =
      isAmongTests || mayHoldTests(path) || graph.systemOf(path) !== undefined || traits.includes('inline')
    if (
      !mayBeOne ||
      isSample(path) ||
      conventionFor('vendored').test(path) ||
      !graph.input.snapshot.listing.files.has(path)
    )
      return false
    const file: TestCandidate = {
      path,
      name: baseNameOf(path),
      role: graph.roleOf(path),
      isAmongTests,
      isImported: isImported(path),
      get isHelper() {
        return isHelper(path)
      },
      get isAmongPrograms() {
        return isAmongPrograms(path)
      },
      has: (trait) => traits.includes(trait),
    }
    const linker = linkers.get(
      moduleSystemOf(path) ?? (file.has('inline') ? exampleLanguageOf(path)?.modules : undefined),
    )
    return linker?.isRunnable?.(file) ?? isRunnableAsItStands(file)
  })
}

/** Where no runner can be asked, a test is known by where it stands and what it does. */
function isRunnableAsItStands(file: TestCandidate): boolean {
  const { path, name, role, isAmongTests, isImported, has } = file
  if (isInLibrary(path) || role === 'vendored') return false
  if (isAmongTests && TEST_PROGRAM.test(name)) return !isInFixtureFolder(path)
  const isProgram =
    isCode(path) || has('program') || conventionFor('unscanned').test(name) || conventionFor('tests').test(name)
  if (!isProgram || conventionFor('headers').test(name) || conventionFor('declarations').test(name)) return false
  const checksWhenRun = has('program') && has('runs')
  const isNamed = isNamedAmongTests(name)
  // A script such as `scripts/test-all.sh` starts tests, and is none.
  if (!isInTestFolder(`${parentOf(path)}/`))
    return isNamed && (has('cases') || (isAmongTests && (hasTestEnding(name) || conventionFor('tests').test(name))))
  if (isNamed) return has('cases') || checksWhenRun || !SERVES_TESTS.test(name)
  if (isInFixtureFolder(path)) return false
  // A `main` that checks nothing itself only gathers the cases of other files.
  if (has('cases'))
    return /^main\./i.test(name) ? has('runs') : !file.isHelper || !/help|support|shared|g(?:test|mock)\//i.test(path)
  return !file.isHelper && !isImported && (checksWhenRun || file.isAmongPrograms)
}

/** Tells whether a file is one of many like it, in a folder of tests that has few of the usual kind. */
function programsFinder(graph: GraphBuilder): (path: string) => boolean {
  const topOf = (path: string): string | undefined =>
    upwardFrom(parentOf(path)).findLast((folder) => isInTestFolder(`${folder}/`))
  const kindOf = (path: string): string => /\.\w+$/.exec(path)?.[0] ?? ''
  const hasUsualForm = (path: string): boolean =>
    isNamedAmongTests(baseNameOf(path)) || graph.hintsOf(path).traits.includes('cases')
  const kindsIn = memoised((top) => {
    const code = graph.under(top).filter((path) => isCode(path) || conventionFor('unscanned').test(path))
    const usual = code.filter(hasUsualForm).length
    const others = groupedBy(
      code.filter((path) => !hasUsualForm(path) && !isHelper(path) && !isInFixtureFolder(path)),
      kindOf,
    )
    return new Set(
      [...others].flatMap(([kind, { length }]) =>
        length >= Math.max(FEWEST_PROGRAMS, LEAST_MAJORITY * usual) ? kind : [],
      ),
    )
  })
  return (path) => {
    const top = topOf(path)
    return top !== undefined && !isHelper(path) && kindsIn(top).has(kindOf(path))
  }
}
