import { exampleLanguageOf, moduleSystemOf } from '../../languages/lookup.js'
import type { ModuleSystem } from '../../languages/shared/language.js'
import { Link, Tier, type Linker } from '../../languages/shared/links.js'
import type { Files } from '../../repo/files/cached.js'
import { startingWith } from '../../util/bisect.js'
import { groupBy } from '../../util/counting-sort.js'
import { baseNameOf, childOf, parentOf } from '../../util/paths.js'
import { isSample } from '../files/test-files.js'
import { GraphBuilder } from './builder.js'
import { ImportGraph } from './import-graph.js'
import type { GraphInput } from './input.js'
import { linkInstalled, type OutwardImport } from './installed.js'
import type { Columns } from './links.js'
import { nameResolver, type Linkers, type NameResolver } from './quoted.js'
import { runnableTests } from './runnable.js'
import { linkHelpersBeside, linkUnimported, linkUnseen, type TestUsage } from './unseen.js'

/** Finds every way in which one file depends on another, and which files are tests. */
export async function gatherLinks(input: GraphInput, files: Files): Promise<Columns> {
  const graph = new GraphBuilder(input, files, await ImportGraph.open(input, files))
  const { paths } = graph
  const linkers = new Map<ModuleSystem | undefined, Linker>()
  for (const [system, sources] of graph.imports.sources)
    linkers.set(system, (await system.loadLinker())(graph, graph.imports.resolverOf(system), sources))

  const outward = graph.imports.importers.flatMap((path) =>
    linkImports(graph, path, linkers.get(graph.systemOf(path))!),
  )
  // A sample that imports the test which runs it does not make that test a helper.
  const imported = targetsIn(graph, (path) => !isSample(path))

  const resolve = nameResolver(graph, linkers)
  const configs = new Set([...linkers.values()].flatMap(({ runnerConfigs = [] }) => [...runnerConfigs]))
  for (const path of paths) {
    linkers.get(graph.systemOf(path))?.linkFile?.(path)
    if (configs.has(path)) continue
    const { quoted, prefixes } = graph.hintsOf(path)
    for (const name of quoted) for (const [target, kind] of resolve(path, name, false)) graph.link(path, target, kind)
    for (const name of prefixes) for (const [target, kind] of resolve(path, name, true)) graph.link(path, target, kind)
  }

  const named = targetsIn(graph, (path) => graph.isOfTests(path) && !isSample(path))
  const tests = runnableTests(graph, linkers, (path) =>
    (moduleSystemOf(path) ? imported : named).has(graph.nodeOf(path)),
  )
  const used = targetsIn(graph, (path) => !graph.isOfTests(path))
  const kinds = graph.columns.kinds.view()
  const linked = new Set(graph.columns.from.view().filter((_, at) => kinds[at]! <= Tier.implied))
  const standing: TestUsage = {
    hasLinks: (path) => linked.has(graph.nodeOf(path)),
    tests: new Set(tests),
    testFolders: new Set(tests.map(parentOf)),
    isUsedByProduct: (path) => used.has(graph.nodeOf(path)),
    scripted: () => [...linkers.values()].flatMap((linker) => linker.programs?.() ?? []),
  }
  for (const path of paths.filter((each) => graph.isCode(each) || standing.tests.has(each)))
    linkUnseen(graph, path, standing)
  linkHelpersBeside(graph, standing)
  linkSetup(graph, linkers, tests, resolve)
  linkUnimported(graph, standing.tests)
  const { unanswered } = await linkInstalled(graph, outward, standing.tests)
  return columnsOf(graph, tests, unanswered)
}

/** Gives those that lead to no file here. */
function linkImports(graph: GraphBuilder, path: string, linker: Linker): OutwardImport[] {
  return graph.importsOf(path).flatMap((imported) => {
    const isResolved = imported.targets.length > 0
    const needed = imported.targets.filter((target) => !linker.isOptional?.(path, imported, target))
    for (const target of isResolved && linker.groupOf ? [linker.groupOf(imported)] : needed)
      graph.link(path, target, Link.import, imported.position)
    for (const target of linker.guessesFor?.(path, imported) ?? [])
      graph.link(path, target, Link.guess, isResolved ? -1 : imported.position)
    return isResolved ? [] : { from: path, specifier: imported.specifier }
  })
}

/** Links each test to its stored snapshot, and to what its runner loads for it. */
function linkSetup(graph: GraphBuilder, linkers: Linkers, tests: readonly string[], resolve: NameResolver): void {
  const isTest = new Set(tests)
  for (const path of graph.paths.filter((each) => each.endsWith('.snap'))) {
    const owner = childOf(parentOf(parentOf(path)), baseNameOf(path).slice(0, -'.snap'.length))
    if (isTest.has(owner)) graph.link(owner, path, Link.name)
  }
  for (const [system, linker] of linkers)
    linker.linkSetup?.({
      tests,
      setUp(folder, files) {
        const loaded = [...new Set(files)].filter((file) => !isTest.has(file))
        if (loaded.length === 0) return
        for (const test of startingWith(tests, childOf(folder, '')))
          if ((graph.systemOf(test) ?? exampleLanguageOf(test)?.modules) === system)
            for (const file of loaded) graph.link(test, file, Link.setup)
      },
      filesNamed: (from, names) =>
        names.flatMap((name) =>
          resolve(from, name, false).flatMap(([target]) => (typeof target === 'string' ? [target] : [])),
        ),
    })
}

/** What the accepted files lead to by links that are written in them. */
function targetsIn({ columns, paths }: GraphBuilder, accepts: (path: string) => boolean): Set<number> {
  const [from, to, kinds] = [columns.from.view(), columns.to.view(), columns.kinds.view()]
  const accepted = paths.map(accepts)
  return new Set(to.filter((_, at) => kinds[at]! <= Link.package && accepted[from[at]!]))
}

/** The links, grouped by their target, since every question is about what depends on a file. */
function columnsOf(graph: GraphBuilder, tests: readonly string[], unanswered: readonly string[]): Columns {
  const { from, to, kinds, imports } = graph.columns
  const byTarget = (column: typeof from): ReturnType<typeof groupBy> =>
    groupBy(to.view(), column.view(), graph.nodeCount)
  const { starts, values } = byTarget(from)
  return {
    starts,
    dependents: values,
    kinds: byTarget(kinds).values,
    imports: byTarget(imports).values,
    tests: Int32Array.from(tests, (test) => graph.nodeOf(test)),
    unanswered: Int32Array.from(unanswered, (path) => graph.nodeOf(path)),
  }
}
