import { baseNameOf, childOf, parentOf, upwardFrom } from '../../util/paths.js'
import { DeclaredNames, linkNamesakes, namespaceOf } from '../shared/declared-names.js'
import { Link, type LinkerFactory } from '../shared/links.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** Names come with their aliases expanded. */
export function createResolver(input: ResolverInput, sources: readonly string[]): Resolver {
  const names = new DeclaredNames(input, sources)
  return (from, { specifier }) => {
    const found = names.filesOf(from, specifier)
    if (found.includes(from)) return []
    // A module that a test defines is not compiled for the others.
    const compiled = found.filter((path) => !path.endsWith('_test.exs'))
    return found.length > 0 ? compiled : names.formerHomesOf(from, specifier, [namespaceOf(specifier)])
  }
}

export const createLinker: LinkerFactory = (graph, _, sources) => {
  const names = new DeclaredNames(graph.resolverInput, sources)
  return {
    linkFile(path) {
      if (graph.hintsOf(path).traits.includes('macros')) linkNamesakes(graph, names, path)
      for (const implemented of graph.hintsOf(path).types)
        for (const home of names.filesOf(path, implemented))
          if (graph.canSee(home, path)) graph.link(home, path, Link.implementation)
      // The config may name the module that the code is to call.
      if (
        !graph.importsOf(path).some(({ specifier }) => specifier === 'Config') &&
        graph.writtenImportsOf(path).some(({ specifier }) => specifier === 'Application')
      )
        for (const folder of upwardFrom(graph.homeOf(path)).map((home) => childOf(home, 'config')))
          graph.link(path, { key: `folder ${folder}`, members: () => graph.under(folder) }, Link.guess)
    },
    linkSetup({ setUp }) {
      for (const helper of sources.filter((path) => baseNameOf(path) === 'test_helper.exs'))
        setUp(parentOf(helper), [helper])
    },
    // Templates for new projects hold tests that are not this one's.
    isRunnable: ({ name, path }) =>
      name.endsWith('_test.exs') &&
      !/(?:^|\/)(?:priv|templates|deps|_build)\//.test(path.replace(/(?:^|\/)test\/.*/, '/')),
  }
}
