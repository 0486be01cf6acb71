import { groupedBy } from '../../util/collections.js'
import { parentOf } from '../../util/paths.js'
import type { DependencyChange, DependencyRules, DependencyTree, DependentsFinder, Versions } from './dependencies.js'

export interface LockedPackage {
  name: string
  /** All that says which code it is: version, source and checksum. */
  content: string
  /** The ids of its dependencies. */
  needs: string[]
  /** The names of those that no locked package answers. They may be the repository's own. */
  unlocked: string[]
}

/** What a lockfile installs. Its ids mean nothing to another version of it. */
export interface LockGraph {
  packages: Map<string, LockedPackage>
  /** What the manifests here require. */
  required: { folder: string; name: string; id: string | undefined }[]
}

type LockReader = (text: string, path: string, tree: DependencyTree) => LockGraph | undefined

/** The rules for a language's lockfiles, by their names. `spell` writes a package's name as they do. */
export function lockRules(
  readers: readonly (readonly [name: RegExp, read: LockReader])[],
  spell = (name: string): string => name,
): Required<Pick<DependencyRules, 'comparers' | 'dependents'>> {
  return {
    comparers: readers.map(([name, read]) => [name, compareLocks(read)]),
    dependents: readers.map(([name, read]) => [name, findDependents(read, spell)]),
  }
}

function findDependents(read: LockReader, spell: (name: string) => string): DependentsFinder {
  return ({ path, text }, tree) => {
    const graph = read(text, path, tree)
    if (!graph) return []
    const needing = groupedBy(
      [...graph.packages].flatMap(([id, { unlocked }]) => unlocked.map((name) => ({ id, name }))),
      ({ name }) => name,
    )
    return tree.packages.flatMap(({ name: own = '', path: workspace }) => {
      const direct = needing.get(spell(own))?.map(({ id }) => id)
      const ids = direct && withDependents(graph, direct)
      return graph.required
        .filter(({ id = '' }) => ids?.has(id))
        .map(({ name, folder }) => ({ name, requiredAt: folder, needs: { workspace } }))
    })
  }
}

/** Compares two versions of a lockfile by package, and counts all that depend on a changed one. */
function compareLocks(read: LockReader): (versions: Versions, tree: DependencyTree) => DependencyChange | undefined {
  return ({ path, ...texts }, tree) => {
    const [before, now] = [read(texts.before, path, tree), read(texts.now, path, tree)]
    if (!before || !now || before.packages.size + now.packages.size === 0) return undefined
    const [fresh, gone] = [differing(now, before), differing(before, now)]
    const keyOf = ({ folder, name }: LockGraph['required'][number]): string => `${folder}\0${name}`
    const known = new Set(before.required.map(keyOf))
    const required = (
      [
        [now, before, fresh],
        [before, now, gone],
      ] as const
    ).flatMap(([these, those, changed]) => {
      const others = new Set(those.required.map((each) => keyOf(each) + labelOf(those, each.id)))
      return these.required.filter(
        (each) => changed.has(each.id ?? '') || !others.has(keyOf(each) + labelOf(these, each.id)),
      )
    })
    // What nothing is known to require was installed for a reason that we cannot see.
    const needed = new Set([
      ...now.required.map(({ id }) => id),
      ...[...now.packages.values()].flatMap(({ needs }) => needs),
    ])
    return {
      packages: [
        ...required.map((each) => ({
          name: each.name,
          requiredAt: each.folder,
          isOnlyByName: !known.has(keyOf(each)),
        })),
        ...[...fresh].map((id) => ({
          name: now.packages.get(id)!.name,
          requiredAt: needed.has(id) ? undefined : parentOf(path),
        })),
        ...[...gone].map((id) => ({ name: before.packages.get(id)!.name })),
      ],
    }
  }
}

function labelOf({ packages }: LockGraph, id = ''): string {
  const locked = packages.get(id)
  return locked ? `\0${locked.name}\0${locked.content}` : ''
}

/** The ids of the packages that the other graph lacks, or has with other dependencies, and of their dependents. */
function differing(these: LockGraph, those: LockGraph): Set<string> {
  const signatureOf = (graph: LockGraph, id: string): string =>
    [
      labelOf(graph, id),
      ...graph.packages
        .get(id)!
        .needs.map((needed) => labelOf(graph, needed))
        .filter(Boolean)
        .sort(),
    ].join('\n')
  const known = new Set([...those.packages.keys()].map((id) => signatureOf(those, id)))
  return withDependents(
    these,
    [...these.packages.keys()].filter((id) => !known.has(signatureOf(these, id))),
  )
}

function withDependents({ packages }: LockGraph, ids: readonly string[]): Set<string> {
  const found = new Set(ids)
  const edges = [...packages].flatMap(([id, { needs }]) => needs.map((needed) => ({ id, needed })))
  const dependents = groupedBy(edges, ({ needed }) => needed)
  for (const id of found) for (const dependent of dependents.get(id) ?? []) found.add(dependent.id)
  return found
}
