import type { IndexedTree } from '../../../code/indexed-tree.js'
import { cached } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** Where a file lies, by the ids of its workspace and domain. */
export interface CrossingEnd {
  workspace?: string
  domain?: string
}

/** The imports from one part of the map into another, told by the first of them. */
export interface Crossing {
  from: CrossingEnd
  to: CrossingEnd
  file: string
  line: number
  target: string
  count: number
}

/** Resolving every import is the dear part of a check, so the result is kept until a file or a boundary changes. */
export async function crossingsOf(
  resolvedMap: ResolvedMap,
  { snapshot, index, importGraph }: IndexedTree,
): Promise<Crossing[]> {
  if (resolvedMap.workspaces.length < 2 && !resolvedMap.domains.some(({ dependsOn }) => dependsOn)) return []
  const find = async (): Promise<Crossing[]> => {
    const graph = await importGraph()
    const sideOf = memoised((path) =>
      JSON.stringify({
        workspace: resolvedMap.workspaceOf(path)?.id,
        domain: resolvedMap.domainIndex.domainOf(path)?.id,
      }),
    )
    const crossings = new Map<string, Crossing>()
    for (const file of graph.importers) {
      const from = sideOf(file)
      for (const { line, targets } of graph.importsOf(file)) {
        // An import with several candidates may mean any of them.
        const to = targets.length > 0 ? sideOf(targets[0]!) : from
        if (to === from || targets.some((other) => sideOf(other) !== to)) continue
        const known = crossings.get(from + to)
        if (known) known.count++
        else
          crossings.set(from + to, {
            from: JSON.parse(from) as CrossingEnd,
            to: JSON.parse(to) as CrossingEnd,
            file,
            line,
            target: targets[0]!,
            count: 1,
          })
      }
    }
    return [...crossings.values()]
  }
  const version = index.version()
  if (version === undefined) return find()
  const parts = [
    resolvedMap.workspaces.map(({ id, path }) => [id, path]),
    resolvedMap.domains.map(({ id, boundaries }) => [id, boundaries]),
  ]
  return cached(snapshot, 'crossings', JSON.stringify([version, parts, resolvedMap.layout]), find)
}
