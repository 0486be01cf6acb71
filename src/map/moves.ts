import { holds, ROOT } from '../repo/folders.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Atlas } from './atlas.js'
import type { Reference } from './authored.js'
import { fixedPartOf, type Outdated } from './check/paths.js'

/** Adds the new names that git can tell. A glob follows the folder that it starts with. */
export async function withMoves(atlas: Atlas, snapshot: Snapshot, outdated: readonly Outdated[]): Promise<Outdated[]> {
  const unknown = outdated.filter(({ movedTo }) => movedTo === undefined)
  if (unknown.length === 0) return [...outdated]
  const renames = new (await import('../repo/renames.js')).Renames(snapshot)
  const moves = new Map<string, string | undefined>()
  // Outer folders come first: what lay in one has most likely gone with it.
  for (const path of new Set(unknown.map(fixedPartOf).sort((a, b) => a.length - b.length))) {
    if (snapshot.listing.has(path)) continue
    const carried = [...moves]
      .flatMap(([folder, to]) => (to !== undefined && holds(folder, path) ? [to + path.slice(folder.length)] : []))
      .findLast((to) => snapshot.listing.has(to))
    moves.set(path, carried ?? (await renames.of(path)))
  }
  return outdated.map((reference) => {
    const from = fixedPartOf(reference)
    const to = reference.movedTo === undefined ? moves.get(from) : undefined
    if (to === undefined || isMerger(atlas, reference.kind, to)) return reference
    return { ...reference, movedTo: to + reference.path.slice(from.length) }
  })
}

/** A part whose files went into another part was dissolved, and not moved. */
function isMerger(atlas: Atlas, kind: Reference['kind'], to: string): boolean {
  if (kind === 'boundary') return atlas.domains.some(({ boundaries }) => boundaries.includes(to))
  if (kind !== 'workspace' || (atlas.manifestsAt(to) && !atlas.workspaceAt(to))) return false
  return (atlas.workspaceOf(to)?.path ?? ROOT) !== ROOT
}
