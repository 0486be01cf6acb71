import { filesOf } from '../../../repo/files/cached.js'
import { innermost } from '../../../util/paths.js'
import { uniqueIds } from '../../../util/unique-ids.js'
import { crossingsOf } from '../check/crossings.js'
import { missingEdges, unmappedWorkspaces } from '../check/manifests.js'
import { staleEdges } from '../check/stale-edges.js'
import { domainOf } from '../derive/derive.js'
import { domainFolderOf } from '../derive/describe.js'
import type { Domain } from '../format/types.js'
import type { SyncContext } from './steps.js'
import { writtenDomain, writtenWorkspace } from './written-form.js'

/** A new workspace joins the domain whose boundary holds it, and otherwise gets one of its own. */
export function addWorkspaces({ authored, resolvedMap, indexed: { snapshot }, editor, changes }: SyncContext): void {
  const added = unmappedWorkspaces(resolvedMap)
  const ids = uniqueIds(
    added.map(({ id, path }) => [id, path]),
    resolvedMap.workspaces.map(({ id }) => id),
  )
  const usesOlderForm = authored.references.some(({ at }) => at.at(-1) === 'boundary')
  const fresh = new Map<string, Domain>()
  added.forEach(({ path, packages }, at) => {
    const around = resolvedMap.domainIndex.domainOf(path)
    let domain = around && resolvedMap.domainIndex.encloses(around, path) ? around : innermost(fresh, path)
    if (!domain) {
      const [id] = uniqueIds(
        [[ids[at]!, path]],
        [...resolvedMap.domains, ...fresh.values()].map((known) => known.id),
      )
      const held = snapshot.listing.filesIn(path).sort()
      domain = domainOf(filesOf(snapshot), id!, domainFolderOf(path, held, packages))
      fresh.set(path, domain)
      editor.append(['domains'], writtenDomain(domain, usesOlderForm))
      changes.push({ action: 'add', kind: 'domain', id: domain.id, to: path })
    }
    if (!resolvedMap.document.workspaces) return
    editor.append(['workspaces'], writtenWorkspace({ id: ids[at]!, path, domain: domain.id, dependsOn: [] }))
    changes.push({ action: 'add', kind: 'workspace', id: ids[at]!, to: path })
  })
}

/** An import alone adds no edge: that would make every breach of the map a part of it. */
export async function matchEdges({ resolvedMap, indexed, editor, changes }: SyncContext): Promise<void> {
  const stale = staleEdges(resolvedMap, await crossingsOf(resolvedMap, indexed))
  for (const { list, at } of stale.toReversed()) editor.remove([list, at[0], 'dependsOn', at[1]])
  for (const { from, to } of stale) changes.push({ action: 'remove', kind: 'dependency', id: from, from: to })
  for (const { list, from, to } of missingEdges(resolvedMap)) {
    editor.append([list, resolvedMap.document[list]!.findIndex(({ id }) => id === from), 'dependsOn'], to)
    changes.push({ action: 'add', kind: 'dependency', id: from, to })
  }
}
