import { groupedBy, memoised } from '../../../util/collections.js'
import { baseNameOf, endingFinder, holds, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import { DeclaredNames } from '../../shared/declared-names.js'
import { Link, type LinkBuilder, type LinkerFactory } from '../../shared/links.js'
import type { Resolver, ResolverInput } from '../../shared/resolver.js'
import { topOf } from '../cmake/lists.js'
import { readCMakeProject } from '../cmake/project.js'
import { COMPILED } from './imports.js'

const SEARCHED_FOLDER = /^(?:\.|.*includes?|inc|src|source|lib|api|public)$/i

/** The search path is the build's, which is not read. So a header that is not beside the file is any that ends as written. */
export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const { paths, isFile, isTest } = input
  const names = new DeclaredNames(input, sources)
  const endingIn = endingFinder(paths)
  return (from, { specifier }) => {
    const isSystem = specifier.startsWith('<')
    const written = isSystem ? specifier.slice(1, -1) : specifier
    const beside = resolveFrom(parentOf(from), written)
    if (!isSystem && beside !== from && isFile(beside)) return [beside]
    const ending = written.replace(/^(?:\.\.?\/)+/, '')
    // A header may be made from a template when the project is configured.
    const found =
      ['', '.in', '.cmake'].map((suffix) => endingIn(ending + suffix)).find(({ length }) => length > 0) ?? []
    const rootOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf(ending) - 1, 0)) || '.'
    // `<time.h>` is the system's, and not `util/time.h`.
    const isSearched = (path: string): boolean =>
      !isSystem ||
      ending.includes('/') ||
      SEARCHED_FOLDER.test(baseNameOf(rootOf(path))) ||
      (isTest(from) && holds(rootOf(path), from))
    const fitting = found.filter((path) => path !== from && isSearched(path) && /\./.test(baseNameOf(path)))
    const near = upwardFrom(parentOf(from))
      .map((folder) => fitting.filter((path) => rootOf(path) === folder))
      .find(({ length }) => length > 0)
    return near ?? names.inSight(from, fitting)
  }
}

export const createLinker: LinkerFactory = (graph, _, sources) => {
  const names = new DeclaredNames(graph.resolverInput, sources)
  const stemOf = (path: string): string => baseNameOf(path).replace(/\.[^.]*$/, '')
  const byStem = groupedBy(
    sources.filter((path) => COMPILED.test(path)),
    stemOf,
  )
  const includedBy = memoised((path) => graph.importsOf(path).flatMap(({ targets }) => targets))
  const seenBy = memoised((path) => {
    const seen = new Set([path])
    for (const each of seen) for (const header of includedBy(each)) seen.add(header)
    return seen
  })
  const registeredAt = memoised((top) => {
    const { targets, tests } = readCMakeProject(graph.files, top, graph.paths)
    return new Set(tests.flatMap(({ words }) => words.flatMap((word) => targets.get(word)?.sources ?? [])))
  })
  const isRegistered = (path: string): boolean => registeredAt(topOf(graph.files, parentOf(path))).has(path)
  return {
    linkFile(path) {
      const isHeader = !COMPILED.test(path)
      const isProgram = (source: string): boolean => graph.hintsOf(source).traits.includes('program')
      const twins = isHeader ? (byStem.get(stemOf(path)) ?? []) : []
      const linked = new Set(
        twins.filter(
          (twin) => graph.canSee(path, twin) && (parentOf(twin) === parentOf(path) || seenBy(twin).has(path)),
        ),
      )
      for (const name of graph.hintsOf(path).types) {
        const definers = names.filesOf(path, name).filter((source) => isBuiltWith(graph, path, source))
        const including = definers.filter((source) => seenBy(source).has(path))
        // A function needs no header to be defined, and a method does.
        const others = name.endsWith('::')
          ? []
          : definers.filter((source) => !isProgram(source) || !graph.isOfTests(source))
        for (const source of including.length > 0 ? including : others) linked.add(source)
      }
      for (const source of linked) graph.link(path, source, Link.implementation)
      if (graph.roleOf(path) === 'generated') linkCopy(graph, sources, path)
    },
    isRunnable({ path, name, role, has }) {
      if (!COMPILED.test(name)) return false
      // CTest may run any program, and a small library has one `test.c`.
      return has('program') && (/^tests?\./.test(name) || (role !== 'source' && isRegistered(path))) ? true : undefined
    },
  }
}

/** Examples and tools define functions of any name, and nothing outside their folders is linked with them. */
function isBuiltWith(graph: LinkBuilder, from: string, source: string): boolean {
  const role = graph.roleOf(source)
  return role === graph.roleOf(from) || (role !== 'example' && role !== 'tooling')
}

/** An amalgamated copy is made from the files whose classes and functions it repeats. */
function linkCopy(graph: LinkBuilder, sources: readonly string[], copy: string): void {
  const namesOf = (path: string): string[] => {
    const { declares, types } = graph.hintsOf(path)
    return [...declares, ...types.filter((name) => name.endsWith('::') || !COMPILED.test(path))]
  }
  const repeated = new Set(namesOf(copy))
  for (const path of repeated.size > 0 ? sources : [])
    if (
      graph.roleOf(path) === 'source' &&
      namesOf(path).length > 0 &&
      namesOf(path).every((name) => repeated.has(name))
    )
      graph.link(copy, path, Link.generated)
}
