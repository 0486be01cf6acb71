import { holds, ROOT } from '../repo/folders.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Atlas } from './atlas.js'
import type { Reference } from './authored.js'
import { unmappedWorkspaces } from './check/manifests.js'

/** The new name of each missing path, where it can be told: by git, or by a workspace that turns up elsewhere. */
export async function movesOf(
  atlas: Atlas,
  snapshot: Snapshot,
  missing: readonly Reference[],
): Promise<Map<string, string>> {
  const moves = new Map<string, string>()
  if (missing.length === 0) return moves
  const renames = new (await import('../repo/renames.js')).Renames(snapshot)
  const unmapped = unmappedWorkspaces(atlas)
  // Outer folders come first: what lay in one has most likely gone with it.
  const ordered = missing.toSorted(
    (a, b) => a.path.length - b.path.length || Number(b.kind === 'workspace') - Number(a.kind === 'workspace'),
  )
  const tried = new Set<string>()
  for (const { kind, path, owner } of ordered) {
    if (tried.size === tried.add(path).size) continue
    const carried = [...moves]
      .filter(([folder]) => holds(folder, path))
      .map(([folder, to]) => to + path.slice(folder.length))
      .findLast((to) => snapshot.listing.has(to))
    const namesake = kind === 'workspace' ? unmapped.find(({ id }) => id === owner)?.path : undefined
    const to = namesake ?? carried ?? (await renames.of(path))
    if (to !== undefined && !isMerger(atlas, kind, to)) moves.set(path, to)
  }
  return moves
}

/** A part whose files went into another part was dissolved, and not moved. */
function isMerger(atlas: Atlas, kind: Reference['kind'], to: string): boolean {
  if (kind === 'boundary') return atlas.domains.some(({ boundaries }) => boundaries.includes(to))
  if (kind !== 'workspace' || (atlas.manifestsAt(to) && !atlas.workspaceAt(to))) return false
  return (atlas.workspaceOf(to)?.path ?? ROOT) !== ROOT
}
