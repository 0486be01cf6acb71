import { groupBy } from '../../indexing/group-by.js'
import type { ModuleSystem } from '../../languages/imports/index.js'
import { isCode } from '../../languages/index.js'
import type { Files } from '../../repo/remembered.js'
import type { Ground } from '../ground.js'
import { Draft } from './draft.js'
import { linkGo } from './go.js'
import { linkImports } from './imports.js'
import { jvmLinker, linkResources } from './jvm.js'
import { Link } from './kinds.js'
import type { Columns } from './links.js'
import { linkPython } from './python.js'
import { nameResolver } from './quoted.js'
import { rustLinker } from './rust.js'
import { linkSetup, runnerConfigsOf } from './setup.js'
import { isSample, testsAmong } from './test-files.js'
import { linkUnimported, linkUnseen } from './unseen.js'

/** What each language makes a file depend on without an import. */
const LINKERS: Partial<Record<ModuleSystem, (draft: Draft) => (path: string) => void>> = {
  go: (draft) => (path) => linkGo(draft, path),
  python: (draft) => (path) => linkPython(draft, path),
  rust: rustLinker,
  jvm: jvmLinker,
}

/** Finds every way in which one file depends on another, and which files are tests. */
export function gatherLinks(ground: Ground, files: Files): Columns {
  const draft = new Draft(ground, files)
  const { paths } = draft
  linkImports(draft)
  // A sample that imports the test which runs it does not make that test a helper.
  const imported = targetsIn(draft, (path) => !isSample(path))
  const tests = testsAmong(draft, (node) => imported.has(node))

  const resolve = nameResolver(draft)
  const configs = runnerConfigsOf(draft)
  const linkers: Partial<Record<ModuleSystem, (path: string) => void>> = {}
  for (const path of paths) {
    const system = draft.systemOf(path)
    if (system) (linkers[system] ??= LINKERS[system]?.(draft))?.(path)
    if (configs.has(path)) continue
    for (const quoted of draft.hintsOf(path).quoted)
      for (const [target, kind] of resolve(path, quoted)) draft.link(path, target, kind)
  }
  const used = targetsIn(draft, (path) => !draft.isOfTests(path))
  const standing = { tests: new Set(tests), isUsedByProduct: (path: string) => used.has(draft.nodeOf(path)) }
  for (const path of paths.filter((each) => isCode(each) || standing.tests.has(each))) linkUnseen(draft, path, standing)
  linkSetup(draft, tests, resolve)
  linkResources(draft, tests)
  linkUnimported(draft, standing.tests)
  return columnsOf(draft, tests)
}

/** What the accepted files lead to by links that are written in them. */
function targetsIn({ columns, paths }: Draft, accepts: (path: string) => boolean): Set<number> {
  const [from, to, kinds] = [columns.from.view(), columns.to.view(), columns.kinds.view()]
  const accepted = paths.map(accepts)
  return new Set(to.filter((_, at) => kinds[at]! <= Link.package && accepted[from[at]!]))
}

/** By target, since every question is about what depends on a file. */
function columnsOf(draft: Draft, tests: readonly string[]): Columns {
  const { from, to, kinds, imports } = draft.columns
  const byTarget = (column: typeof from): ReturnType<typeof groupBy> =>
    groupBy(to.view(), column.view(), draft.nodeCount)
  const { starts, values } = byTarget(from)
  return {
    starts,
    dependents: values,
    kinds: byTarget(kinds).values,
    imports: byTarget(imports).values,
    tests: Int32Array.from(tests, (test) => draft.nodeOf(test)),
  }
}
