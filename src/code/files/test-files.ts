import { conventionFor, usesWithoutImports } from '../../languages/lookup.js'
import { UNLINKED_SIGNS } from '../../languages/others/test-signs.js'
import { baseNameOf, folderOf } from '../../util/paths.js'
import { fileNameOf } from './file-kinds.js'

/** Around the name of what is tested, these mark a test wherever it lies. */
const AFFIX = /^test[_-]|[._-](?:tests?|spec|unittest|cy)$|(?<=[a-z0-9])(?:Tests?|Spec|IT)$/
/** Code of the product has these too, as in `TestRunner`, so they count only among tests. */
const WEAK_AFFIX = /^(?:unittests?|tests)[_-]|^Test(?=[A-Z])/
const ANY_AFFIX = new RegExp(`${AFFIX.source}|${WEAK_AFFIX.source}`, 'g')
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|cypress|testsuite|[\w.-]{1,40}[._-]tests?|tests?[._-][\w.-]{1,40})\//i
/** A folder such as `integrationTest/`. */
const CAMEL_CASE_TEST_FOLDER = /(?:^|\/)[a-z]\w{0,30}Tests?\//
const USES_TEST_LIBRARY =
  /^[ \t]*(?:import|from|use|using|#include|require|const)\b.{0,200}(?:test|junit|jest|mocha|chai|assert|mock)|^[ \t]*assert\b|^#!\//im
/** Other people's packages, and sample projects whose tests are data for ours. */
const NOT_OURS =
  /^vendor\/|(?:^|\/)(?:node_modules|testdata|__fixtures__|src\/\w+\/resources)\/|(?:^|\/)(?:tests?|__tests__|e2e|spec)\/(?:[^/]+\/){0,20}?(?:fixtures?|samples)\/[^/]+\//
const HELPER_NAME =
  /(?:^|[._-]|(?<=[a-z])(?=[A-Z]))(?:[hH]elpers?|[uU]til(?:s|ities)?|[cC]ommon|[sS]et[uU]p|[tT]eardown|[sS]upport|[sS]tubs?|[fF]ixtures?|[bB]ase|[cC]onfig|[bB]ootstrap|[sS]hared|[mM]ocks?|[fF]actor(?:y|ies)|lib|env|main|extra|harness|entrypoint|mvnw|gradlew)$|^(?:_|mock|fake|stub|setup|helper|gen(?:erate)?[_.-]|update|install|clean)/
const HELPER_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|[\w.-]{1,40}[._-]tests?)\/(?:[^/]+\/){0,20}?_*(?:helpers?|support|utils?|common|mocks?|stubs?|data|resources|assets|files|inputs?|outputs?|expected|golden|corpus|dummy|apps?|projects?|docker|scripts|g(?:test|mock))_*\/|(?:^|\/)test[_-](?:utils?|helpers?|support|resources)\//i
/** Where a library keeps its code, in the languages whose tests never lie beside it. */
const LIBRARY_FOLDER = /(?:^|\/)(?:lib|app|include|Sources)\//

/** Whether a file's name makes it a test, if it is code. */
export function isNamedAsTest(name: string): boolean {
  return AFFIX.test(stemOf(name)) || conventionFor('tests').test(name)
}

/** Whether code of this name belongs to the tests wherever it lies. A bare `test.sh` or `test.exs` does, and is no test. */
export function isNamedForTests(name: string): boolean {
  return isNamedAsTest(name) || /^tests?\./.test(name) || conventionFor('testSupport').test(name)
}

/** Whether a file has a test's name even among other tests. */
export function isNamedAmongTests(name: string): boolean {
  return isNamedAsTest(name) || WEAK_AFFIX.test(name)
}

/**
 * Whether a file with a name for tests, outside their folders, is part of the product all the same, as `OpenApiSpec.java`
 * and `lib/test_fixtures.rb` are. Without its text, only its place can tell.
 */
export function isProductDespiteName(path: string, text: string): boolean {
  const name = baseNameOf(path)
  if (
    /\.(?:tests?|spec|cy)\.\w+$/.test(name) ||
    conventionFor('tests').test(name) ||
    conventionFor('testSupport').test(name)
  )
    return false
  if (conventionFor('packageRoots').test(path) || isInLibrary(path)) return true
  return text !== '' && !hasTestEnding(name) && !UNLINKED_SIGNS.cases.test(text) && !USES_TEST_LIBRARY.test(text)
}

/** Whether a file lies in the code of a library that offers something for tests, and has no test's ending. */
export function isInLibrary(path: string): boolean {
  const start = LIBRARY_FOLDER.exec(path)?.index
  const isBelowTests = start === undefined || isInTestFolder(`${path.slice(0, start)}/`)
  return !isBelowTests && usesWithoutImports(path) && !hasTestEnding(path)
}

/** Whether a file is in a part of a library that is for its users' tests, as `lib/shop/test_helpers/` is. */
export function offersTestTools(path: string): boolean {
  const folders = path.slice(0, path.lastIndexOf('/') + 1)
  return isInLibrary(path) && !isInTestFolder(folders.replace(/\/test_\w+\//g, '/'))
}

/** The endings that mark a test beside the code that it tests. */
export function hasTestEnding(path: string): boolean {
  return /[._](?:(?:unit)?test|spec)\.\w+$/.test(path)
}

/** Whether a file's name or folder says that it serves tests. */
export function isHelper(path: string): boolean {
  return HELPER_NAME.test(stemOf(baseNameOf(path))) || HELPER_FOLDER.test(path)
}

/** Whether one of a path's folders is for tests. `folders` ends in a slash. */
export function isInTestFolder(folders: string): boolean {
  return TEST_FOLDER.test(folders) || CAMEL_CASE_TEST_FOLDER.test(folders) || conventionFor('testFolders').test(folders)
}

/** A quick look that every path of a test passes, and few others do. */
export function mayHoldTests(path: string): boolean {
  return /test|spec|e2e|cypress|\.cy\.|IT\./i.test(path)
}

/** Whether a test is data for other tests, or somebody else's. */
export function isSample(path: string): boolean {
  // Below a root of packages, these words are as often the names of packages.
  return conventionFor('testPackageRoots').test(path) ? path.includes('/archetype-resources/') : NOT_OURS.test(path)
}

/** What a file is named after: `test_cart.py`, `CartTest.java`, `cart/tests.py` and `cart.ts` all give `cart`. */
export function subjectNameOf(path: string): string {
  const name = fileNameOf(path)
  return (/^tests?$/.test(name) ? baseNameOf(folderOf(path)) : name).replace(ANY_AFFIX, '')
}

function stemOf(name: string): string {
  return name.replace(/\.\w+$/, '')
}
