import { childOf, holds, innermost } from '../../util/paths.js'
import type { LinkedPackage } from '../shared/ecosystem.js'
import { Link, type Group, type LinkerFactory } from '../shared/links.js'

const TEST_TARGET = /(?:^|\/)tests\/[^/]+(?:\/main)?\.rs$/
const OWN_TARGETS = ['tests', 'examples', 'benches']

/** Traits, macros and full paths need no `use`, so a file may depend on all of its crate and of those that it needs. */
export const createLinker: LinkerFactory = (graph) => {
  const { packages } = graph.resolverInput
  const crates = new Map(packages.filter(({ ecosystem }) => ecosystem === 'cargo').map((crate) => [crate.path, crate]))
  const needed = ({ dependencies }: LinkedPackage, forTests: boolean): Group[] =>
    dependencies.flatMap(({ path, dev }) => (dev === forTests && crates.has(path) ? groupOf(crates.get(path)!) : []))
  const groupOf = (crate: LinkedPackage): Group => {
    const isPart = (path: string): boolean =>
      path.endsWith('.rs') &&
      innermost(crates, path) === crate &&
      !OWN_TARGETS.some((folder) => holds(childOf(crate.path, folder), path))
    return {
      key: `crate ${crate.path}`,
      members: () => [...graph.under(crate.path).filter(isPart), ...needed(crate, false)],
    }
  }
  return {
    linkFile(path) {
      const crate = innermost(crates, path)
      if (!crate) return
      graph.link(path, groupOf(crate), Link.crate)
      if (graph.isOfTests(path) || graph.hintsOf(path).traits.includes('cases'))
        for (const group of needed(crate, true)) graph.link(path, group, Link.crate)
    },
    isRunnable: ({ path, role, isImported, has }) =>
      has('cases') ? role !== 'fixture' && role !== 'example' : TEST_TARGET.test(path) && !isImported,
  }
}
