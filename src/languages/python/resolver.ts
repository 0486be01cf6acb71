import { memoised } from '../../util/collections.js'
import { childOf, parentOf, resolveFrom, ROOT, upwardFrom } from '../../util/paths.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

const MODULE_ENDINGS = ['/__init__.py', '.py', '.pyx', '.pyi', '.pxd']

export function createResolver({ paths, packages, isFile }: ResolverInput): Resolver {
  const modules = modulesAmong(paths)
  const folders = new Set([...modules.values()].flatMap((path) => upwardFrom(parentOf(path))))
  const layoutsOf = (folder: string): string[] => [folder, childOf(folder, 'src'), childOf(folder, 'lib')]
  const installed = packages.flatMap(({ ecosystem, path }) => (ecosystem === 'python' ? layoutsOf(path) : []))
  // What stands in for `sys.path`: the folders above that are no packages, as for a script or a test, then ours.
  const searchPathOf = memoised((folder) => {
    const above = upwardFrom(folder).filter((path) => !isFile(childOf(path, '__init__.py')))
    return [...new Set([...above, ...installed, ...layoutsOf(ROOT)])].filter((base) => folders.has(base))
  })

  return (from, { specifier, names = [] }) => {
    const dots = specifier.search(/[^.]|$/)
    const below = specifier.slice(dots).replaceAll('.', '/')
    const places =
      dots > 0
        ? [resolveFrom(parentOf(from), '../'.repeat(dots - 1) + below)]
        : searchPathOf(parentOf(from)).map((base) => childOf(base, below))
    for (const place of places) {
      const submodules = folders.has(place) ? names.flatMap(({ name }) => modules.get(childOf(place, name)) ?? []) : []
      const own = submodules.length < Math.max(names.length, 1) ? modules.get(place) : undefined
      if (own !== undefined || submodules.length > 0) return own === undefined ? submodules : [own, ...submodules]
    }
    return []
  }
}

/** By its path without an ending, the file of each module. The first ending wins. */
function modulesAmong(paths: readonly string[]): Map<string, string> {
  const modules = new Map<string, string>()
  for (const ending of MODULE_ENDINGS.toReversed())
    for (const path of paths) if (path.endsWith(ending)) modules.set(path.slice(0, -ending.length), path)
  return paths.includes('__init__.py') ? modules.set(ROOT, '__init__.py') : modules
}
