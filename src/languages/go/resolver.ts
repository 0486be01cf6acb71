import { groupedBy, memoised } from '../../util/collections.js'
import { childOf, parentOf } from '../../util/paths.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** An import names a folder, and takes all of its files but the tests. */
export function createResolver({ paths, packages }: ResolverInput): Resolver {
  const byFolder = groupedBy(paths, (path) => (/(?<!_test)\.go$/.test(path) ? parentOf(path) : undefined))
  const modules = packages
    .flatMap(({ ecosystem, name, path }) => (ecosystem === 'go' && name ? [{ name, path }] : []))
    .sort((a, b) => b.name.length - a.name.length)
  const filesOf = memoised((specifier) => {
    const module = modules.find(({ name }) => specifier === name || specifier.startsWith(`${name}/`))
    if (!module) return []
    const below = specifier.slice(module.name.length + 1)
    return byFolder.get(below === '' ? module.path : childOf(module.path, below)) ?? []
  })
  return (_, { specifier }) => filesOf(specifier)
}
