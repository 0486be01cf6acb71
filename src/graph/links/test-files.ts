import type { Role } from '../../indexing/roles.js'
import type { Trait } from '../../languages/hints/types.js'
import type { ModuleSystem } from '../../languages/imports/index.js'
import { isCode } from '../../languages/index.js'
import { baseNameOf } from '../../repo/folders.js'
import type { Draft } from './draft.js'
import { pytestCollector } from './pytest.js'

const JAVASCRIPT_TEST = /[._-](?:tests?|spec|cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$/
const OTHER_TEST =
  /^test[_-]|[._-](?:tests?|spec|unittest)\.\w+$|[a-z\d](?:Tests?|Spec|IT)\.\w+$|^Test[A-Z]\w*\.\w+$|\.(?:bats|t|test|phpt|feature)$|^[a-z]*test$/
const OTHER_CODE = /(?:^|\.)[a-z]*test$|\.(?:t|phpt|feature|groovy|dart|R|pl|jl|sol|clj|erl|fs)$/
const CARGO_TEST = /(?:^|\/)tests\/[^/]+(?:\/main)?\.rs$/
const HEADER = /\.(?:h|hh|hpp|hxx|d\.ts|pyi)$/

/** Other people's packages, and sample projects whose tests are data for ours. */
const NOT_OURS =
  /^vendor\/|(?:^|\/)(?:node_modules|testdata|__fixtures__|src\/\w+\/resources)\/|(?:^|\/)(?:tests?|__tests__|e2e|spec)\/(?:[^/]+\/){0,20}?(?:fixtures?|samples)\/[^/]+\//
const JVM_TEST_FOLDER = /(?:^|\/)src\/(?:test|\w+Test)\/(?:java|kotlin|scala|groovy)\//
const HELPER = /setup|util|helper|mock|fixture|data|types/i

interface Facts {
  path: string
  name: string
  role: Role
  /** By its name or its folder. */
  isAmongTests: boolean
  isImported: boolean
  has: (trait: Trait) => boolean
}

const IS_RUN: Record<ModuleSystem, (facts: Facts) => boolean> = {
  go: ({ name }) => name.endsWith('_test.go'),
  rust: ({ path, role, isImported, has }) =>
    has('cases') ? role !== 'fixture' && role !== 'example' : CARGO_TEST.test(path) && !isImported,
  javascript({ path, name, role, isAmongTests, isImported, has }) {
    if (/\.(?:test|spec)\.[cm]?[jt]sx?$/.test(name) || (has('inline') && role === 'source')) return true
    if (JAVASCRIPT_TEST.test(name)) return has('cases') || (isAmongTests && !isImported)
    if (role !== 'test' || HEADER.test(name)) return false
    const isNamed = /^tests?[.-]/.test(name) || (/(?:^|\/)__tests__\/[^/]+\.[jt]sx?$/.test(path) && !has('hooks'))
    return has('suite') || (!isImported && (has('cases') || (isNamed && !HELPER.test(name))))
  },
  python({ path, name, role, isImported, has }) {
    if (/^(?:unit)?test_.*\.py$|_tests?\.py$|^tests\.py$/.test(name))
      return has('cases') || (name.startsWith('test_') && /test[^/]{0,255}\//.test(path))
    return has('cases') && !isImported && name !== 'conftest.py' && (role === 'test' || /(?:^|\/)test/.test(path))
  },
  jvm: ({ path, name, isAmongTests, has }) =>
    (JVM_TEST_FOLDER.test(path) || (isAmongTests && !path.includes('src/main/'))) &&
    (has('cases') || /\w(?:Tests?|Spec|Suite|IT)\.\w+$/.test(name)),
}

function isRunElsewhere({ path, name, isAmongTests }: Facts): boolean {
  return isAmongTests && OTHER_TEST.test(name) && !HEADER.test(name) && (isCode(path) || OTHER_CODE.test(name))
}

/** The files that a runner would run, as it would no helper, fixture or `conftest.py`. */
export function testsAmong(draft: Draft, isImported: (node: number) => boolean): string[] {
  const isCollected = pytestCollector(draft)
  return draft.paths.filter((path, node) => {
    const system = draft.systemOf(path)
    const facts: Facts = {
      path,
      name: baseNameOf(path),
      role: draft.roleOf(path),
      isAmongTests: draft.isOfTests(path),
      isImported: isImported(node),
      has: (trait) => draft.hintsOf(path).traits.includes(trait),
    }
    const isRun = (system ? IS_RUN[system] : isRunElsewhere)(facts) || (system === 'python' && isCollected(path))
    return isRun && !isSample(path) && draft.ground.snapshot.listing.files.has(path)
  })
}

export function isSample(path: string): boolean {
  // In Java these words are as often the names of packages.
  return JVM_TEST_FOLDER.test(path) ? path.includes('/archetype-resources/') : NOT_OURS.test(path)
}
