import type { Snapshot } from '../../../repo/files/snapshot.js'
import { holds, ROOT } from '../../../util/paths.js'
import type { MapReference } from '../format/authored.js'
import type { ResolvedMap } from '../model/resolved-map.js'
import { fixedPartOf, type OutdatedReference } from './paths.js'

/** Adds the new names that git can tell. A glob follows the folder that it starts with. */
export async function withMoves(
  resolvedMap: ResolvedMap,
  snapshot: Snapshot,
  outdated: readonly OutdatedReference[],
): Promise<OutdatedReference[]> {
  const unknown = outdated.filter(({ movedTo }) => movedTo === undefined)
  if (unknown.length === 0) return [...outdated]
  const renames = new (await import('../../../repo/files/renames.js')).Renames(snapshot)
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
    if (to === undefined || isMerger(resolvedMap, reference.kind, to)) return reference
    return { ...reference, movedTo: to + reference.path.slice(from.length) }
  })
}

/** A part whose files went into another part was dissolved, and not moved. */
function isMerger(resolvedMap: ResolvedMap, kind: MapReference['kind'], to: string): boolean {
  if (kind === 'boundary') return resolvedMap.domains.some(({ boundaries }) => boundaries.includes(to))
  if (kind !== 'workspace' || (resolvedMap.manifestsAt(to) && !resolvedMap.workspaceAt(to))) return false
  return (resolvedMap.workspaceOf(to)?.path ?? ROOT) !== ROOT
}
