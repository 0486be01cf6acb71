import { childOf, holds, innermost } from '../../repo/folders.js'
import type { LinkedPackage } from '../../workspaces/types.js'
import type { Draft, Group } from './draft.js'
import { Link } from './kinds.js'

const OWN_TARGETS = ['tests', 'examples', 'benches']

/** Traits, macros and full paths need no `use`, so a file may depend on all of its crate and of those that it needs. */
export function rustLinker(draft: Draft): (path: string) => void {
  const { packages } = draft.graph.sources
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
      members: () => [...draft.under(crate.path).filter(isPart), ...needed(crate, false)],
    }
  }
  return (path) => {
    const crate = innermost(crates, path)
    if (!crate) return
    draft.link(path, groupOf(crate), Link.crate)
    if (draft.isOfTests(path) || draft.hintsOf(path).traits.includes('cases'))
      for (const group of needed(crate, true)) draft.link(path, group, Link.crate)
  }
}
