import type { JsonPath } from '../../../repo/config/json-document.js'
import { hadText, lastRevisionWith } from '../../../repo/git/past.js'
import { holds } from '../../../util/paths.js'
import { dissolvedWorkspaces } from '../check/dissolved.js'
import { outdatedReferences } from '../check/paths.js'
import type { Domain } from '../format/types.js'
import { withoutListing } from '../model/names.js'
import type { SyncContext } from './steps.js'

/** The edges that lead to a removed entry go with it. */
function removeEntries(
  { resolvedMap, editor, changes }: SyncContext,
  kind: 'workspace' | 'domain',
  ids: readonly string[],
): void {
  const list = `${kind}s` as const
  const removals = (resolvedMap.document[list] ?? []).flatMap(({ id, dependsOn = [] }, at): JsonPath[] => {
    if (ids.includes(id)) return [[list, at]]
    return dependsOn.flatMap((other, edge) => {
      if (!ids.includes(other)) return []
      changes.push({ action: 'remove', kind: 'dependency', id, from: other })
      return [[list, at, 'dependsOn', edge]]
    })
  })
  for (const at of removals.reverse()) editor.remove(at)
}

/** A path that git never had may be a typo, and a landmark with a role or a description is authored: both stay. */
export async function removeGonePaths(context: SyncContext): Promise<void> {
  const { authored, resolvedMap, indexed, editor, changes } = context
  const { listing, workTree } = indexed.snapshot
  const missing = outdatedReferences(authored, resolvedMap, listing)
  const workspaces = missing.filter(({ kind }) => kind === 'workspace')
  const gone = workspaces.map(({ path }) => path)
  for (const { kind, path } of missing)
    if (kind === 'boundary' && (await lastRevisionWith(workTree, path)) !== undefined) gone.push(path)
  const removed = missing.filter(
    ({ kind, path, at }) =>
      (kind === 'boundary' || (kind === 'landmark' && at.at(-1) !== 'path')) &&
      gone.some((folder) => holds(folder, path)),
  )
  for (const { kind, owner, path } of [...workspaces, ...removed])
    changes.push({ action: 'remove', kind, id: owner, from: path })
  for (const { at } of removed.toReversed()) {
    const list = [...at.slice(0, 2), 'boundaries']
    if (at.at(-1) === 'boundary' && !editor.has(list)) editor.addKey(list, [])
    editor.remove(at)
  }
  removeEntries(
    context,
    'workspace',
    workspaces.map(({ owner }) => owner),
  )
}

export async function removeDissolved(context: SyncContext): Promise<void> {
  const dissolved = await dissolvedWorkspaces(context.resolvedMap, context.indexed.snapshot)
  for (const { id, path } of dissolved) context.changes.push({ action: 'remove', kind: 'workspace', id, from: path })
  removeEntries(
    context,
    'workspace',
    dissolved.map(({ id }) => id),
  )
}

/** A domain that has lost its last folder goes too, unless someone wrote its description. */
export async function removeEmptiedDomains(context: SyncContext): Promise<void> {
  const { resolvedMap, indexed, changes } = context
  const isDisposable = async (domain: Domain): Promise<boolean> => {
    const { id, description, aliases, boundaries, landmarks } = domain
    const folder = changes.find(
      (change) => change.action === 'remove' && change.kind === 'boundary' && change.id === id,
    )?.from
    if (
      folder === undefined ||
      [aliases, boundaries, landmarks, resolvedMap.workspacesIn(domain)].some(({ length }) => length > 0)
    )
      return false
    const stated = withoutListing(description).replace(/…$/, '')
    return stated === '' || hadText(indexed.snapshot.workTree, folder, stated)
  }
  const ids: string[] = []
  for (const domain of resolvedMap.domains) if (await isDisposable(domain)) ids.push(domain.id)
  for (const id of ids) changes.push({ action: 'remove', kind: 'domain', id })
  removeEntries(context, 'domain', ids)
}
