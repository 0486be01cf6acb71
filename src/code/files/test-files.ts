import { conventionFor, isCode } from '../../languages/lookup.js'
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
/** Other people's packages, and sample projects whose tests are data for ours. */
const NOT_OURS =
  /^vendor\/|(?:^|\/)(?:node_modules|testdata|__fixtures__|src\/\w+\/resources)\/|(?:^|\/)(?:tests?|__tests__|e2e|spec)\/(?:[^/]+\/){0,20}?(?:fixtures?|samples)\/[^/]+\//
/** A program in a folder of tests that needs no extension, or whose extension says that it is a test. */
const TEST_PROGRAM = /^[a-z]*test$|\.(?:t|test|feature)$/

/** Whether a file's name makes it a test, if it is code. */
export function isNamedAsTest(name: string): boolean {
  return AFFIX.test(stemOf(name)) || conventionFor('tests').test(name)
}

/** Whether code of this name belongs to the tests wherever it lies. A bare `test.sh` or `test.exs` does, and is no test. */
export function isNamedForTests(name: string): boolean {
  return isNamedAsTest(name) || /^tests?\./.test(name) || conventionFor('testSupport').test(name)
}

/** Whether one of a path's folders is for tests. `folders` ends in a slash. */
export function isInTestFolder(folders: string): boolean {
  return TEST_FOLDER.test(folders) || CAMEL_CASE_TEST_FOLDER.test(folders)
}

/** A quick look that every path of a test passes, and few others do. */
export function mayHoldTests(path: string): boolean {
  return /test|spec|e2e|cypress|\.cy\.|IT\./i.test(path)
}

/** Whether a file that lies among tests is one to run, where its language cannot say. */
export function isRunnableByName(path: string): boolean {
  const name = baseNameOf(path)
  if (TEST_PROGRAM.test(name)) return true
  const isProgram =
    isCode(path) ||
    conventionFor('unscanned').test(name) ||
    conventionFor('tests').test(name) ||
    /\.[a-z]*test$/.test(name)
  const onlyDeclares = conventionFor('headers').test(name) || conventionFor('declarations').test(name)
  return isProgram && !onlyDeclares && (isNamedAsTest(name) || WEAK_AFFIX.test(name))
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
