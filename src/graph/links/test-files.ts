import { moduleSystemOf } from '../../languages/imports/index.js'
import { isCode } from '../../languages/index.js'
import { baseNameOf } from '../../repo/folders.js'
import type { Draft } from './draft.js'

const JAVASCRIPT_TEST = /[._-](?:tests?|spec|cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$/
const OTHER_TEST =
  /^test[_-]|[._-](?:tests?|spec|unittest)\.\w+$|[a-z\d](?:Tests?|Spec|IT)\.\w+$|^Test[A-Z]\w*\.\w+$|\.(?:bats|t|test|phpt|feature)$|^[a-z]*test$/
const HEADER = /\.(?:h|hh|hpp|hxx|d\.ts|pyi)$/

/** Sample projects, whose tests are data for ours. */
const TEST_DATA =
  /(?:^|\/)(?:node_modules|testdata|__fixtures__|archetype-resources)\/|(?:^|\/)(?:tests?|__tests__|e2e|spec)\/(?:[^/]+\/)*?(?:fixtures?|samples|resources)\/[^/]+\//

/** Whether a runner would run the file, as it would no helper, fixture or `conftest.py`. */
export function isRunnable(draft: Draft, path: string, isImported: boolean): boolean {
  const role = draft.roleOf(path)
  if (role === 'vendored' && /(?:^|\/)(?:vendor|node_modules)\//.test(path)) return false
  const name = baseNameOf(path)
  const hasCases = draft.hintsOf(path).traits.includes('cases')
  const isAmongTests = role === 'test' || role === 'fixture'
  const isRun = (): boolean => {
    switch (moduleSystemOf(path)) {
      case 'go':
        return name.endsWith('_test.go')
      case 'rust':
        return hasCases
          ? role !== 'fixture' && role !== 'example'
          : /(?:^|\/)tests\/[^/]+(?:\/main)?\.rs$/.test(path) && !isImported
      case 'javascript':
        if (JAVASCRIPT_TEST.test(name))
          return /\.(?:test|spec)\./.test(name) || hasCases || (isAmongTests && !isImported)
        return !isImported && (role === 'test' ? hasCases || /^tests?[.-]/.test(name) : false) && !HEADER.test(name)
      case 'python':
        if (/^test_.*\.py$|_test\.py$|^tests\.py$/.test(name))
          return hasCases || (name !== 'tests.py' && /test[^/]*\//.test(path))
        return hasCases && !isImported && name !== 'conftest.py' && (role === 'test' || /(?:^|\/)test/.test(path))
      case 'jvm':
        return (
          !path.includes('src/main/') &&
          isAmongTests &&
          (hasCases || /[a-z\d](?:Tests?|Spec|Suite|IT)\.\w+$/.test(name))
        )
      case undefined:
        return (
          isAmongTests &&
          !HEADER.test(name) &&
          OTHER_TEST.test(name) &&
          (isCode(path) || /(?:^|\.)\w*test$|\.(?:t|phpt|feature|groovy|dart|R|pl|jl|sol|clj|erl|fs)$/.test(name))
        )
    }
  }
  return isRun() && !TEST_DATA.test(path)
}
