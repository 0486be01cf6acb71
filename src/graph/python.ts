import { bothNames } from '../languages/imports/statements.js'
import { childOf, parentOf, resolveFrom, ROOT, upwardFrom } from '../repo/folders.js'
import { memoised } from '../repo/memoised.js'
import type { Resolver, Sources } from './resolver.js'

const MODULE_ENDINGS = ['/__init__.py', '.py', '.pyx', '.pyi', '.pxd']

export function pythonResolver({ isFile, packages }: Sources): Resolver {
  const moduleAt = memoised((path) => MODULE_ENDINGS.map((ending) => (path + ending).replace(/^\.\//, '')).find(isFile))
  const layoutsOf = (folder: string): string[] => [folder, childOf(folder, 'src'), childOf(folder, 'lib')]
  const installed = packages.flatMap(({ ecosystem, path }) => (ecosystem === 'python' ? layoutsOf(path) : []))
  // What stands in for `sys.path`: the folders above that are no packages, as for a script or a test, then ours.
  const searchPathOf = memoised((folder) => {
    const above = upwardFrom(folder).filter((path) => !isFile(childOf(path, '__init__.py')))
    return [...new Set([...above, ...installed, ...layoutsOf(ROOT)])]
  })

  return (from, { specifier, names = [] }) => {
    const dots = specifier.length - specifier.replace(/^\.+/, '').length
    const below = specifier.slice(dots).replaceAll('.', '/')
    const folders =
      dots > 0
        ? [resolveFrom(parentOf(from), '../'.repeat(dots - 1) + below)]
        : searchPathOf(parentOf(from)).map((base) => childOf(base, below))
    for (const folder of folders) {
      const submodules = names.flatMap((name) => moduleAt(childOf(folder, bothNames(name)[0])) ?? [])
      const own = submodules.length < Math.max(names.length, 1) ? moduleAt(folder) : undefined
      if (own !== undefined || submodules.length > 0) return own === undefined ? submodules : [own, ...submodules]
    }
    return []
  }
}
