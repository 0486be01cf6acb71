import type { Indexed } from '../../indexing/with-index.js'
import { memoised } from '../../repo/memoised.js'
import { remembered } from '../../repo/remembered.js'
import type { Atlas } from '../atlas.js'

/** Where a file lies, by the ids of its workspace and domain. */
export interface Side {
  workspace?: string
  domain?: string
}

/** The imports from one part of the map into another, told by the first of them. */
export interface Crossing {
  from: Side
  to: Side
  file: string
  line: number
  target: string
  count: number
}

/** Resolving every import is the dear part of a check, so the result is kept until a file or a boundary changes. */
export async function crossingsOf(atlas: Atlas, { snapshot, index }: Indexed): Promise<Crossing[]> {
  if (atlas.workspaces.length < 2 && !atlas.domains.some(({ dependsOn }) => dependsOn)) return []
  const find = async (): Promise<Crossing[]> => {
    const { ImportGraph } = await import('../../graph/import-graph.js')
    const graph = new ImportGraph({ snapshot, index, layout: atlas.layout })
    const sideOf = memoised((path) =>
      JSON.stringify({ workspace: atlas.workspaceOf(path)?.id, domain: atlas.territory.domainOf(path)?.id }),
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
            from: JSON.parse(from) as Side,
            to: JSON.parse(to) as Side,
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
    atlas.workspaces.map(({ id, path }) => [id, path]),
    atlas.domains.map(({ id, boundaries }) => [id, boundaries]),
  ]
  return remembered(snapshot, 'crossings', JSON.stringify([version, parts, atlas.layout]), find)
}
