import { groupedBy } from '../../util/collections.js'
import { parentOf } from '../../util/paths.js'
import type { DependencyChange, Versions } from './dependencies.js'

export interface LockedPackage {
  name: string
  /** All that says which code it is: version, source and checksum. */
  content: string
  /** The ids of its dependencies. */
  needs: string[]
}

/** What a lockfile installs. Its ids mean nothing to another version of it. */
export interface LockGraph {
  packages: Map<string, LockedPackage>
  /** What the manifests here require. */
  required: { folder: string; name: string; id: string | undefined }[]
}

/** Compares two versions of a lockfile by package, and counts all that depend on a changed one. */
export function compareLocks<Tree>(
  read: (text: string, path: string, tree: Tree) => LockGraph | undefined,
): (versions: Versions, tree: Tree) => DependencyChange | undefined {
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
  const changed = new Set([...these.packages.keys()].filter((id) => !known.has(signatureOf(these, id))))
  const edges = [...these.packages].flatMap(([id, { needs }]) => needs.map((needed) => ({ id, needed })))
  const dependents = groupedBy(edges, ({ needed }) => needed)
  for (const id of changed) for (const dependent of dependents.get(id) ?? []) changed.add(dependent.id)
  return changed
}
