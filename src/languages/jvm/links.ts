import { groupedBy, memoised } from '../../util/collections.js'
import { workspacesSeenFrom } from '../shared/declared-names.js'
import { DOTTED_NAME, Link, type Group, type LinkBuilder, type LinkerFactory } from '../shared/links.js'
import type { Resolver } from '../shared/resolver.js'
import { runnableFinder } from './tests/runnable.js'

export const createLinker: LinkerFactory = (graph, resolve) => ({
  linkFile: packageLinker(graph, resolve),
  modulesNamed: (from, name, isPrefix) =>
    isPrefix || !DOTTED_NAME.test(name)
      ? []
      : resolve(from, { specifier: name, line: 1 }).map((target) => [target, Link.name]),
  linkSetup: ({ tests }) => linkResources(graph, resolve, tests),
  isRunnable: runnableFinder(graph, resolve),
})

/** Java names the types of its package that it uses. Kotlin and Scala may use any name of theirs. */
function packageLinker(graph: LinkBuilder, resolve: Resolver): (path: string) => void {
  const { packageOf, definersOf } = graph.resolverInput

  const byPackage = groupedBy(graph.paths, (path) =>
    /\.(?:java|kts?|scala)$/.test(path) ? (packageOf(path) ?? '') : undefined,
  )
  const definers = memoised(definersOf)
  return (path) => {
    const own = packageOf(path) ?? ''
    const isVisible = (other: string): boolean => graph.canSee(path, other)
    const beside = byPackage.get(own) ?? []
    if (!path.endsWith('.java')) {
      const key = `jvm ${own} ${String(graph.isOfTests(path))}`
      graph.link(path, { key, members: () => beside.filter(isVisible) }, Link.package)
    }
    for (const type of graph.hintsOf(path).types) {
      const isQualified = type.includes('.')
      const named = resolve(path, { specifier: isQualified ? type : `${own}.${type}`, line: 1 })
      // A file may hold more classes than the one that it is named after.
      const targets = named.length > 0 || isQualified ? named : definers(type).filter((other) => beside.includes(other))
      for (const target of targets.filter(isVisible)) graph.link(path, target, isQualified ? Link.name : Link.package)
    }
  }
}

/** Service files and Spring's XML name classes, which any test that has them on its class path may load. */
function linkResources(graph: LinkBuilder, resolve: Resolver, tests: readonly string[]): void {
  const naming = graph.paths.filter(
    (path) =>
      path.includes('/resources/') && !/\.(?:java|kts?|scala)$/.test(path) && graph.hintsOf(path).types.length > 0,
  )
  if (naming.length === 0) return

  const visibleFrom = workspacesSeenFrom(graph.resolverInput.packages)
  for (const path of naming)
    for (const specifier of graph.hintsOf(path).types)
      for (const target of resolve(path, { specifier, line: 1 }))
        if (visibleFrom(graph.homeOf(path)).has(graph.homeOf(target))) graph.link(path, target, Link.resource)

  const byHome = groupedBy(naming, (path) => graph.homeOf(path))
  const seenFrom = (home: string): Group => ({
    key: `class path ${home}`,
    members: () =>
      [...visibleFrom(home)].flatMap((module) =>
        (byHome.get(module) ?? []).filter((path) => module === home || !graph.isOfTests(path)),
      ),
  })
  for (const test of tests.filter((path) => /\.(?:java|kt|scala|groovy)$/.test(path)))
    graph.link(test, seenFrom(graph.homeOf(test)), Link.resource)
}
