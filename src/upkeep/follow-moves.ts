import { outdatedReferences } from '../map/check/paths.js'
import { withMoves } from '../map/moves.js'
import type { Draft } from './draft.js'

export async function followMoves({ authored, atlas, indexed: { snapshot }, editor, changes }: Draft): Promise<void> {
  const outdated = await withMoves(atlas, snapshot, outdatedReferences(authored, atlas, snapshot.listing))
  for (const { kind, owner, path, at, movedTo: to } of outdated) {
    if (to === undefined) continue
    editor.set(at, to)
    changes.push({ action: 'move', kind, id: owner, from: path, to })
  }
}

/** A workspace that has moved out of its domain's boundaries takes the domain along. */
export function keepMovedInDomain({ atlas, editor, changes }: Draft): void {
  for (const { id } of changes.filter(({ action, kind }) => action === 'move' && kind === 'workspace')) {
    const { path, domain: owner } = atlas.workspaceNamed(id)!
    const domain = atlas.domainNamed(owner)!
    if (atlas.territory.touches(domain, path)) continue
    editor.append(['domains', atlas.domains.indexOf(domain), 'boundaries'], path)
    changes.push({ action: 'add', kind: 'boundary', id: owner, to: path })
  }
}
