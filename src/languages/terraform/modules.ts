import { groupedBy } from '../../util/collections.js'
import { parentOf, resolveFrom } from '../../util/paths.js'
import { Link, type LinkerFactory } from '../shared/links.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'

/** A module is a folder. A source that does not start with a dot is in a registry or another repository. */
export function createResolver(_: ResolverInput, sources: readonly string[]): Resolver {
  const byFolder = groupedBy(sources, parentOf)
  return (from, { specifier }) =>
    (specifier.startsWith('.') ? byFolder.get(resolveFrom(parentOf(from), specifier)) : undefined) ?? []
}

export const createLinker: LinkerFactory = (graph, _, sources) => {
  const byFolder = groupedBy(sources, parentOf)
  return {
    isRunnable: () => false,
    // The files of a folder are read as one.
    linkFile: (path) =>
      graph.link(path, { key: `stack ${parentOf(path)}`, members: () => byFolder.get(parentOf(path))! }, Link.package),
  }
}
