import { missingReferences } from '../map/check/paths.js'
import { movesOf } from '../map/moves.js'
import type { Draft } from './draft.js'

export async function followMoves({ authored, atlas, indexed: { snapshot }, editor, changes }: Draft): Promise<void> {
  const missing = missingReferences(authored, atlas.territory, snapshot.listing)
  const moves = await movesOf(atlas, snapshot, missing)
  for (const { kind, owner, path, at } of missing) {
    const to = moves.get(path)
    if (to === undefined) continue
    editor.replace(at, to)
    changes.push({ action: 'move', kind, id: owner, from: path, to })
  }
}

/** A workspace that has moved out of its domain's boundaries takes the domain along. */
export function keepMovedInDomain({ atlas, editor, changes }: Draft): void {
  for (const { id } of changes.filter(({ action, kind }) => action === 'move' && kind === 'workspace')) {
    const { path, domain: owner } = atlas.workspaceNamed(id)!
    const domain = atlas.domainNamed(owner)!
    if (atlas.territory.domainOf(path) === domain || atlas.territory.encloses(domain, path)) continue
    editor.append(['domains', atlas.domains.indexOf(domain), 'boundaries'], path)
    changes.push({ action: 'add', kind: 'boundary', id: owner, to: path })
  }
}
