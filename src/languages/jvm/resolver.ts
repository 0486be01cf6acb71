import { groupedBy, memoised } from '../../util/collections.js'
import { baseNameOf, holds, innermost } from '../../util/paths.js'
import { workspacesSeenFrom } from '../shared/declared-names.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** A name is found in the files that declare its package: the one that is named after it, else those that define it. */
export function createResolver({ paths, packages, packageOf, definersOf, isTest }: ResolverInput): Resolver {
  const byPackage = groupedBy(paths, packageOf)
  const byClass = groupedBy(paths, (path) => packageOf(path)?.concat('.', baseNameOf(path).replace(/\.\w+$/, '')))
  const byPath = new Map(packages.map((known) => [known.path, known]))

  const candidatesOf = memoised((specifier) => {
    const parts = specifier.split('.')
    // The last parts may be members or inner classes.
    for (let end = parts.length - 1; end > 0; end--) {
      const [owner, name] = [parts.slice(0, end).join('.'), parts[end]!]
      if (!byPackage.has(owner)) continue
      if (name === '*') return byPackage.get(owner)!
      // Only Kotlin and Scala keep a name in a file that is not named after it.
      const isHome = (path: string): boolean => packageOf(path) === owner && !path.endsWith('.java')
      const isPackage = end < parts.length - 1 && /^[a-z]/.test(name)
      return byClass.get(`${owner}.${name}`) ?? (isPackage ? [] : definersOf(name).filter(isHome))
    }
    return []
  })

  const productsOf = memoised((specifier) => candidatesOf(specifier).filter((path) => !isTest(path)))

  // Modules may share a package or a class name. Each sees its own and those of its dependencies first.
  const visibleFrom = workspacesSeenFrom(packages)
  return (from, { specifier }) => {
    const candidates = isTest(from) ? candidatesOf(specifier) : productsOf(specifier)
    if (candidates.length < 2) return candidates
    const home = innermost(byPath, from)?.path
    if (home === undefined) return candidates
    const own = specifier.endsWith('*') ? [] : candidates.filter((path) => holds(home, path))
    const visible = candidates.filter((path) => visibleFrom(home).has(innermost(byPath, path)?.path ?? ''))
    return [own, visible].find((files) => files.length > 0) ?? candidates
  }
}

/** The package that a path implies, for a file that can no longer be read. */
export function packageByPath(path: string): string | undefined {
  if (!/\.(?:java|kt|scala|groovy)$/.test(path)) return undefined
  return /(?:^|\/)src\/(?:\w+\/(?:java|kotlin|scala|groovy)\/)?(.{1,1000})\/[^/]+$/
    .exec(path)?.[1]
    ?.replaceAll('/', '.')
}
