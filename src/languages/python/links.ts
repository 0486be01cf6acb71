import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, endingFinder, parentOf, ROOT, upwardFrom } from '../../util/paths.js'
import {
  DOTTED_NAME,
  Link,
  type Group,
  type LinkBuilder,
  type LinkerFactory,
  type NamedTarget,
} from '../shared/links.js'
import type { Resolver } from '../shared/resolver.js'
import { runnableFinder } from './tests/runnable.js'
import { linkSetup } from './tests/setup.js'

export const createLinker: LinkerFactory = (graph, resolve) => {
  const onSearchPath = searchPathGuesser(graph)
  return {
    guessesFor(from, { specifier, targets, passesOn }) {
      if (targets.length === 0)
        return specifier.startsWith('.') ? [] : onSearchPath(specifier).filter((path) => graph.canSee(from, path))
      // `from package import *` also loads the modules that `__all__` names.
      return targets
        .filter((target) => passesOn && baseNameOf(target) === '__init__.py')
        .map((init) => pythonModules(graph, init))
    },
    linkFile: (path) => linkParent(graph, path),
    modulesNamed: (from, name, isPrefix) =>
      DOTTED_NAME.test(name) ? modulesNamed(graph, resolve, from, name, isPrefix) : [],
    linkSetup: (setup) => linkSetup(graph, resolve, setup),
    isRunnable: runnableFinder(graph),
  }
}

/** Gives the modules that an import would find if their folder were on the search path. */
function searchPathGuesser(graph: LinkBuilder): (specifier: string) => string[] {
  const stemOf = (path: string): string => path.replace(/(?:\/__init__)?\.py$/, '')
  const endingIn = endingFinder(
    graph.paths.filter((path) => path.endsWith('.py')),
    stemOf,
  )
  return memoised((specifier) => {
    const ending = specifier.replaceAll('.', '/')
    const startOf = (path: string): string => stemOf(path).slice(0, -ending.length - 1) || ROOT
    // A module inside a package is never found by its last names alone, so `import json` is not our `web/json.py`.
    return endingIn(ending).filter((path) => !graph.isFile(childOf(startOf(path), '__init__.py')))
  })
}

function linkParent(graph: LinkBuilder, path: string): void {
  const folder = parentOf(path)
  const isPackage = baseNameOf(path) === '__init__.py'
  const above = isPackage ? (folder === ROOT ? [] : upwardFrom(parentOf(folder))) : upwardFrom(folder)
  const parent = above.map((each) => childOf(each, '__init__.py')).find((file) => graph.isFile(file))
  if (parent !== undefined) graph.link(path, parent, Link.parent)
}

/** All code in the package of an `__init__.py`. */
function pythonModules(graph: LinkBuilder, init: string): Group {
  const isLoadable = (path: string): boolean => graph.isCode(path) && graph.canSee(init, path)
  return { key: `modules ${init}`, members: () => graph.under(parentOf(init)).filter(isLoadable) }
}

const FILE_NAME = /^\w+\.(?:py|txt|json|ya?ml|toml|cfg|ini|csv|html|xml|md|rst|log|sql|db|js|css|png|com|org)$/

/** The last parts may be attributes. Whoever names a package, as Django's settings do, may load any part of it. */
function modulesNamed(
  graph: LinkBuilder,
  resolve: Resolver,
  from: string,
  name: string,
  isPrefix: boolean,
): NamedTarget[] {
  const dotted = name.replace(/:.*|\.$/, '')
  for (let specifier = dotted; /\w/.test(specifier); specifier = specifier.replace(/\.?\b\w+$/, '')) {
    const [module] = resolve(from, { specifier, line: 1 })
    if (module === undefined) continue
    const isWhole =
      specifier === dotted || (isPrefix && !name.endsWith('.') && specifier === dotted.replace(/\.\w+$/, ''))
    // `shop.txt` is more likely a file than an attribute of the package `shop`.
    if (!isWhole && FILE_NAME.test(name)) return []
    if (!isWhole || baseNameOf(module) !== '__init__.py') return [[module, Link.name]]
    const named: NamedTarget[] = [[module, Link.name]]
    return graph.mayScan(from, parentOf(module)) ? [...named, [pythonModules(graph, module), Link.folder]] : named
  }
  return []
}
