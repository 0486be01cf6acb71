import { crossingsOf } from '../map/check/crossings.js'
import { missingEdges, unmappedWorkspaces } from '../map/check/manifests.js'
import { staleEdges } from '../map/check/stale-edges.js'
import { domainOf } from '../map/derive/derive.js'
import { partOf } from '../map/derive/describe.js'
import type { Domain } from '../map/types.js'
import { innermost } from '../repo/folders.js'
import { filesOf } from '../repo/remembered.js'
import { uniqueIds } from '../workspaces/unique-ids.js'
import type { Draft } from './draft.js'
import { writtenDomain, writtenWorkspace } from './written-form.js'

/** A new workspace joins the domain whose boundary holds it, and otherwise gets one of its own. */
export function addWorkspaces({ authored, atlas, indexed: { snapshot }, editor, changes }: Draft): void {
  const added = unmappedWorkspaces(atlas)
  const ids = uniqueIds(
    added.map(({ id, path }) => [id, path]),
    atlas.workspaces.map(({ id }) => id),
  )
  const usesOlderForm = authored.references.some(({ at }) => at.at(-1) === 'boundary')
  const fresh = new Map<string, Domain>()
  added.forEach(({ path, packages }, at) => {
    const around = atlas.territory.domainOf(path)
    let domain = around && atlas.territory.encloses(around, path) ? around : innermost(fresh, path)
    if (!domain) {
      const [id] = uniqueIds(
        [[ids[at]!, path]],
        [...atlas.domains, ...fresh.values()].map((known) => known.id),
      )
      const held = snapshot.listing.filesIn(path).sort()
      domain = domainOf(filesOf(snapshot), id!, partOf(path, held, packages))
      fresh.set(path, domain)
      editor.append(['domains'], writtenDomain(domain, usesOlderForm))
      changes.push({ action: 'add', kind: 'domain', id: domain.id, to: path })
    }
    if (!atlas.map.workspaces) return
    editor.append(['workspaces'], writtenWorkspace({ id: ids[at]!, path, domain: domain.id, dependsOn: [] }))
    changes.push({ action: 'add', kind: 'workspace', id: ids[at]!, to: path })
  })
}

/** An import alone adds no edge: that would make every breach of the map a part of it. */
export async function matchEdges({ atlas, indexed, editor, changes }: Draft): Promise<void> {
  const stale = staleEdges(atlas, await crossingsOf(atlas, indexed))
  for (const { list, at } of stale.toReversed()) editor.remove([list, at[0], 'dependsOn', at[1]])
  for (const { from, to } of stale) changes.push({ action: 'remove', kind: 'dependency', id: from, from: to })
  for (const { list, from, to } of missingEdges(atlas)) {
    editor.append([list, atlas.map[list]!.findIndex(({ id }) => id === from), 'dependsOn'], to)
    changes.push({ action: 'add', kind: 'dependency', id: from, to })
  }
}
