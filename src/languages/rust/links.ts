import { childOf, holds, innermost, parentOf, resolveFrom } from '../../util/paths.js'
import type { LinkedPackage } from '../shared/ecosystem.js'
import { Link, type Group, type LinkBuilder, type Linker, type LinkerFactory } from '../shared/links.js'
import { hasExample } from './doctests.js'
import { placeFinder, testedIn } from './targets.js'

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
      if (graph.isOfTests(path) || graph.hintsOf(path).traits.some((trait) => trait === 'cases' || trait === 'inline'))
        for (const group of needed(crate, true)) graph.link(path, group, Link.crate)
    },
    isRunnable: runnableFinder(graph),
  }
}

/** A file is a test where Cargo runs its functions or its examples, and so is the root of each test target. */
function runnableFinder(graph: LinkBuilder): Linker['isRunnable'] {
  const placeOf = placeFinder(graph.files)
  return ({ path, role, isImported, has }) => {
    if (!has('cases') && !has('inline') && (role !== 'test' || (isImported && !has('runs')))) return false
    const place = placeOf(path)
    if (!place) return role === 'test' ? has('cases') || has('program') : has('cases') && role === 'source'
    const { target } = place
    // `#[path]` and macros make modules of files that no declaration names, and other files are input for a compiler.
    if (!target) return has('cases') && role !== 'fixture' && role !== 'example' && (isImported || !has('program'))
    const tested = testedIn(target)
    if (has('cases') && tested.functions) return true
    const included = (written: string): string | undefined => graph.files.text(resolveFrom(parentOf(path), written))
    if (has('inline') && tested.examples && hasExample(graph.files.text(path) ?? '', included)) return true
    return target.kind === 'test' && tested.functions && (target.root === path || has('runs'))
  }
}
