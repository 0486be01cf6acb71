import { stringsOf, tableAt } from '../../util/loose-values.js'
import { resolveFrom } from '../../util/paths.js'
import { pathResolver } from '../shared/declarative.js'
import { DeclaredNames, lastPartOf, namespaceOf } from '../shared/declared-names.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** A class is in the file that PSR-4 gives for it, and else in those that declare it. */
export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const names = new DeclaredNames(input, sources)
  const included = pathResolver(input)
  const roots = autoloadRootsOf(input)
  return (from, { specifier }) => {
    if (specifier.startsWith('.')) return included(from, specifier)
    const name = specifier.replaceAll('\\', '.')
    const declaring = names.filesOf(from, name)
    if (declaring.length === 1) return declaring
    const autoloaded = roots
      .filter(({ prefix }) => specifier.startsWith(prefix))
      .map(({ prefix, folder }) => resolveFrom(folder, `${specifier.slice(prefix.length)}.php`))
      .filter(input.isFile)
    // A function or a constant that its namespace lacks is the global one.
    const global = /\(\)$|\.[A-Z\d_]+$/.test(name) ? names.filesOf(from, lastPartOf(name)) : []
    const found = [names.inSight(from, autoloaded), declaring, global].find(({ length }) => length > 0)
    return found ?? names.formerHomesOf(from, name, [namespaceOf(name)])
  }
}

function autoloadRootsOf({ packages, json }: ResolverInput): { prefix: string; folder: string }[] {
  return packages
    .filter(({ ecosystem }) => ecosystem === 'composer')
    .flatMap(({ file, path }) =>
      ['autoload', 'autoload-dev']
        .flatMap((section) => Object.entries(tableAt(json(file), section, 'psr-4')))
        .flatMap(([prefix, folders]) =>
          stringsOf([folders].flat()).map((folder) => ({ prefix, folder: resolveFrom(path, folder) })),
        ),
    )
}
