import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import {
  DeclaredNames,
  isNamedAfter,
  joinedName,
  lastPartOf,
  namespaceOf,
  outwardFrom,
} from '../shared/declared-names.js'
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
  /** An autoloader takes the file that is named after the constant. One that only opens it again has to be required. */
  const homesOf = (from: string, name: string): readonly string[] => {
    const all = names.filesOf(from, name)
    const files = all.filter(
      (path) => !input.isTest(path) || (names.isBeside(from, path) && !/_(?:test|spec)\.rb$/.test(path)),
    )
    const named = files.filter((path) => isNamedAfter(path, name))
    // Many tests have a `Person` of their own.
    if (all.includes(from) && named.every(input.isTest)) return [from]
    return named.length > 0 ? named : files.filter((path) => names.isDependency(from, path))
  }
  return (from, written) => {
    const nestings = written.startsWith('::') ? [['']] : nestingsOf(from)
    const path = written.replace(/^::/, '').replaceAll('::', '.')
    // The last parts may be constants that a macro sets.
    for (const name of outwardFrom(path).slice(0, -1)) {
      const namesakes = names.endingIn(name)
      const outerOf = (full: string): string => full.slice(0, Math.max(full.length - name.length - 1, 0))
      const outers = new Set(namesakes.map(outerOf))
      const find = (nesting: string[]): readonly string[] =>
        nesting
          .filter((outer) => outers.has(outer))
          .map((outer) => homesOf(from, joinedName(outer, name)))
          .find(({ length }) => length > 0) ?? []
      const found = outers.size > 0 ? [...new Set(nestings.flatMap(find))] : []
      if (found.length > 0) return found
      // The constants of a module that is included, or of a superclass, are seen too.
      const inherited = namesakes
        .filter((full) => mentionsOf(from).has(lastPartOf(outerOf(full))))
        .flatMap((full) => homesOf(from, full))
        .filter((file) => names.isDependency(from, file))
      if (inherited.length > 0) return inherited
      const former = names.formerHomesOf(
        from,
        name,
        nestings.flat().map((outer) => joinedName(outer, namespaceOf(name))),
      )
      if (former.length > 0) return former
    }
    return []
  }
}
