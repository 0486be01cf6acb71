import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import { classPaths } from '../jvm.js'
import type { Draft, Group } from './draft.js'
import { Link } from './kinds.js'

/** Java names the types of its package that it uses. Kotlin and Scala may use any name of theirs. */
export function jvmLinker(draft: Draft): (path: string) => void {
  const { packageOf, definersOf } = draft.graph.sources
  const resolve = draft.graph.resolverOf('jvm')
  const byPackage = groupedBy(draft.paths, (path) =>
    /\.(?:java|kts?|scala)$/.test(path) ? (packageOf(path) ?? '') : undefined,
  )
  const definers = memoised(definersOf)
  return (path) => {
    const own = packageOf(path) ?? ''
    const isVisible = (other: string): boolean => draft.canSee(path, other)
    const beside = byPackage.get(own) ?? []
    if (!path.endsWith('.java')) {
      const key = `jvm ${own} ${String(draft.isOfTests(path))}`
      draft.link(path, { key, members: () => beside.filter(isVisible) }, Link.package)
    }
    for (const type of draft.hintsOf(path).types) {
      const isQualified = type.includes('.')
      const named = resolve(path, { specifier: isQualified ? type : `${own}.${type}`, line: 1 })
      // A file may hold more classes than the one that it is named after.
      const targets = named.length > 0 || isQualified ? named : definers(type).filter((other) => beside.includes(other))
      for (const target of targets.filter(isVisible)) draft.link(path, target, isQualified ? Link.name : Link.package)
    }
  }
}

/** Service files and Spring's XML name classes, which any test that has them on its class path may load. */
export function linkResources(draft: Draft, tests: readonly string[]): void {
  const naming = draft.paths.filter(
    (path) =>
      path.includes('/resources/') && !/\.(?:java|kts?|scala)$/.test(path) && draft.hintsOf(path).types.length > 0,
  )
  if (naming.length === 0) return
  const resolve = draft.graph.resolverOf('jvm')
  const visibleFrom = classPaths(draft.graph.sources.packages)
  for (const path of naming)
    for (const specifier of draft.hintsOf(path).types)
      for (const target of resolve(path, { specifier, line: 1 }))
        if (visibleFrom(draft.homeOf(path)).has(draft.homeOf(target))) draft.link(path, target, Link.resource)

  const byHome = groupedBy(naming, (path) => draft.homeOf(path))
  const seenFrom = (home: string): Group => ({
    key: `class path ${home}`,
    members: () =>
      [...visibleFrom(home)].flatMap((module) =>
        (byHome.get(module) ?? []).filter((path) => module === home || !draft.isOfTests(path)),
      ),
  })
  for (const test of tests.filter((path) => /\.(?:java|kt|scala|groovy)$/.test(path)))
    draft.link(test, seenFrom(draft.homeOf(test)), Link.resource)
}
