import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import { DeclaredNames, joinedName, lastPartOf, namespaceOf, outwardFrom } from '../shared/declared-names.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** Bounds the cost of a generated file. */
const MOST_NESTINGS = 50

export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const names = new DeclaredNames(input, sources)
  const byPath = requireResolver(input, names)
  const byName = constantResolver(input, names)
  return (from, { specifier, isImplied }) => (isImplied ? byName(from, specifier) : byPath(from, specifier))
}

/** The load path has the `lib` of each gem, and for a test the folder of tests. */
function requireResolver(
  { isFile, packages }: ResolverInput,
  names: DeclaredNames,
): (from: string, written: string) => readonly string[] {
  const libraries = packages.flatMap(({ ecosystem, path }) => (ecosystem === 'bundler' ? childOf(path, 'lib') : []))
  const fileAt = (folder: string, written: string): string[] => {
    const path = resolveFrom(folder, written)
    return [`${path}.rb`, path].filter(isFile).slice(0, 1)
  }
  const inGems = memoised((written) => libraries.flatMap((folder) => fileAt(folder, written)))
  const loadPathOf = memoised((folder) =>
    upwardFrom(folder).flatMap((above) =>
      /^(?:tests?|specs?)$/.test(baseNameOf(above)) ? above : childOf(above, 'lib'),
    ),
  )
  return (from, written) => {
    const folder = parentOf(from)
    // `require './a'` is from where the program starts, which is mostly the root.
    if (written.startsWith('.'))
      return (
        upwardFrom(folder)
          .map((above) => fileAt(above, written))
          .find(({ length }) => length > 0) ?? []
      )
    const near = loadPathOf(folder)
      .flatMap((place) => fileAt(place, written))
      .filter((path) => path !== from)
    return near.length > 0 ? near.slice(0, 1) : names.inSight(from, inGems(written))
  }
}

/** A constant is sought in the modules around its use, from the innermost. An autoloader then finds the file that has it. */
function constantResolver(
  input: ResolverInput,
  names: DeclaredNames,
): (from: string, written: string) => readonly string[] {
  const nestingsOf = memoised((path) => {
    const declared = (input.declaredIn(path) ?? []).slice(0, MOST_NESTINGS)
    return [...new Set(['', ...declared])].map(outwardFrom)
  })
  const mentionsOf = memoised(
    (path) => new Set(input.importsOf(path).map(({ specifier }) => specifier.split('::').at(-1))),
  )
  return (from, written) => {
    const nestings = written.startsWith('::') ? [['']] : nestingsOf(from)
    const path = written.replace(/^::/, '').replaceAll('::', '.')
    for (const name of outwardFrom(path).slice(0, -1)) {
      const find = (nesting: string[]): readonly string[] =>
        nesting.map((outer) => names.filesOf(from, joinedName(outer, name))).find(({ length }) => length > 0) ?? []
      const found = [...new Set(nestings.flatMap(find))]
      if (found.length > 0) return found
      // The constants of a module that is included, or of a superclass, are seen too.
      const inherited = names
        .endingIn(name)
        .filter((full) => mentionsOf(from).has(lastPartOf(full.slice(0, -name.length - 1))))
      const namespaces = nestings.flat().map((outer) => joinedName(outer, namespaceOf(name)))
      const others = inherited
        .flatMap((full) => names.filesOf(from, full))
        .filter((file) => names.isDependency(from, file))
      const likely = others.length > 0 ? others : names.formerHomesOf(from, name, namespaces)
      if (likely.length > 0) return likely
    }
    return []
  }
}
