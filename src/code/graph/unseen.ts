import { conventionFor, ecosystemOf, MODULE_SYSTEMS, moduleSystemOf } from '../../languages/lookup.js'
import { workspacesSeenFrom } from '../../languages/shared/declared-names.js'
import type { LinkedPackage } from '../../languages/shared/ecosystem.js'
import { Link, type Group } from '../../languages/shared/links.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf, holds, parentOf, upwardFrom } from '../../util/paths.js'
import { dependenciesOf } from '../workspaces/layout.js'
import type { GraphBuilder } from './builder.js'

export interface TestUsage {
  tests: ReadonlySet<string>
  testFolders: ReadonlySet<string>
  /** Whether code other than tests imports or names it. */
  isUsedByProduct: (path: string) => boolean
  /** Whether anything that it says leads to another file. */
  hasLinks: (path: string) => boolean
  /** The files that manifests start as programs. */
  scripted: () => string[]
}

/** Links for the ways of reaching code that name no file. */
export function linkUnseen(graph: GraphBuilder, path: string, standing: TestUsage): void {
  const { traits } = graph.hintsOf(path)
  if (traits.includes('loads')) graph.link(path, loadable(graph, path, standing), Link.loads)
  const system = moduleSystemOf(path)
  // A test that names nothing here gets at the code in a way that does not show.
  const isBlind = traits.includes('starts')
    ? graph.isOfTests(path) || (standing.tests.has(path) && graph.roleOf(path) !== 'source')
    : standing.tests.has(path) && (!system || (system.listsNoNames === true && !standing.hasLinks(path)))
  if (isBlind) graph.link(path, startable(graph, path), Link.starts)
  else if (traits.includes('starts')) graph.link(path, programs(graph, standing, path), Link.starts)
  if (traits.includes('binds'))
    for (const test of standing.tests)
      if (graph.systemOf(test) !== graph.systemOf(path)) graph.link(test, path, Link.guess)
  const unread = graph.input.index.leftOut.get(path)
  if ((unread === 'too_large' || unread === 'unreadable') && graph.systemOf(path))
    graph.link(path, graph.productAt(graph.homeOf(path)), Link.guess)
}

/** A module that no other code of the product imports is either a starting point or loaded by name. */
function loadable(graph: GraphBuilder, loader: string, { tests, testFolders, isUsedByProduct }: TestUsage): Group {
  const [home, system, isOfTests] = [graph.homeOf(loader), graph.systemOf(loader), graph.isOfTests(loader)]
  const isForOthers = (helper: string): boolean => testFolders.has(parentOf(helper)) && !holds(parentOf(helper), loader)
  const isLoadable = (path: string): boolean =>
    graph.systemOf(path) === system &&
    !tests.has(path) &&
    !isUsedByProduct(path) &&
    system?.mayBeLoaded?.(path, graph.hintsOf(path)) !== false &&
    (graph.roleOf(path) === 'source' || (isOfTests && graph.isOfTests(path) && !isForOthers(path)))
  return {
    key: `loadable ${home} ${MODULE_SYSTEMS.indexOf(system!)} ${isOfTests ? `/${parentOf(loader)}` : ''}`,
    members: () => graph.filesAt(home).filter(isLoadable),
  }
}

/** A runner that loads helpers by name, as Django's does with each folder's models, loads them for the tests beside them. */
export function linkHelpersBeside(graph: GraphBuilder, { tests }: TestUsage): void {
  const systems = new Set(
    graph.paths
      .filter((path) => graph.isOfTests(path) && graph.hintsOf(path).traits.includes('loads'))
      .map((path) => graph.systemOf(path)),
  )
  const helpers = groupedBy(graph.paths, (path) =>
    systems.has(graph.systemOf(path)) && graph.isOfTests(path) && !tests.has(path) ? parentOf(path) : undefined,
  )
  for (const test of helpers.size > 0 ? tests : [])
    for (const folder of upwardFrom(parentOf(test))
      .filter((each) => helpers.has(each))
      .slice(0, 1))
      graph.link(test, { key: `helpers ${folder}`, members: () => helpers.get(folder)! }, Link.loads)
}

/** What the product may start: a file that says it is a program, or that a manifest runs, or a script that nothing imports. */
function programs(graph: GraphBuilder, { isUsedByProduct, scripted }: TestUsage, starter: string): Group {
  const home = graph.systemOf(starter)?.startsNoDependents ? graph.homeOf(starter) : undefined
  const members = (): string[] => {
    const entries = new Set(graph.resolverInput.packages.flatMap((known) => entriesOf(graph, known)))
    const isProgram = (path: string): boolean =>
      graph.hintsOf(path).traits.includes('program') ||
      (graph.systemOf(path)?.runsAnyFile === true &&
        !isUsedByProduct(path) &&
        !entries.has(path) &&
        !conventionFor('folderModules').test(baseNameOf(path).split('.')[0]!))
    const seenFrom = workspacesSeenFrom(graph.resolverInput.packages)
    const isAbove = (other: string): boolean =>
      home !== undefined && seenFrom(other).has(home) && !seenFrom(home).has(other)
    const all = [...graph.paths.filter((path) => graph.roleOf(path) === 'source' && isProgram(path)), ...scripted()]
    // A script such as `bin/test` starts the tests, and the product does not start it.
    return all.filter((path) => !isAbove(graph.homeOf(path)) && baseNameOf(path) !== 'test')
  }
  return { key: `programs ${home ?? ''}`, members }
}

function entriesOf(graph: GraphBuilder, known: LinkedPackage): string[] {
  return (known.entries ?? []).map(
    (entry) => ecosystemOf(known).sourceOf?.(known.path, entry, (path) => graph.isFile(path)) ?? entry,
  )
}

/** Tests in a folder or workspace of their own may start any part. */
function startable(graph: GraphBuilder, test: string): Group {
  const home = graph.homeOf(test)
  const hasProduct = graph.filesAt(home).some((path) => graph.roleOf(path) === 'source')
  return hasProduct ? graph.productAt(home) : graph.wholeProduct()
}

/** A manifest may need a workspace that no import leads to: a plugin, a generator, a program in another language. */
export function linkUnimported(graph: GraphBuilder, tests: ReadonlySet<string>): void {
  const needs = graph.input.layout.workspaces.flatMap((workspace) =>
    dependenciesOf(workspace).map((needed) => ({ home: workspace.path, needed })),
  )
  if (needs.length === 0) return
  const homes = graph.paths.map((path) => graph.homeOf(path))
  const [from, to, kinds] = [graph.columns.from.view(), graph.columns.to.view(), graph.columns.kinds.view()]
  const seen = new Set<string>()
  kinds.forEach((kind, at) => {
    // A group is of the workspace of its members, which are linked before anything is linked to it.
    if (kind === Link.member) homes[from[at]!] ??= homes[to[at]!]!
    else if (kind === Link.import || kind === Link.crate) seen.add(`${homes[from[at]!]!}\0${homes[to[at]!]!}`)
  })
  for (const { home, needed } of needs.filter((need) => !seen.has(`${need.home}\0${need.needed.path}`)))
    for (const path of graph.filesAt(home))
      if (tests.has(path) || (!needed.dev && graph.roleOf(path) === 'source'))
        graph.link(path, graph.productAt(needed.path), Link.workspace)
}
