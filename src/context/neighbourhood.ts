import { symbolsIn } from '../change/symbols.js'
import type { Config } from '../config/schema.js'
import { ImportGraph } from '../graph/import-graph.js'
import { Link } from '../graph/links/kinds.js'
import { Links } from '../graph/links/links.js'
import { Users } from '../graph/users.js'
import type { Indexed } from '../indexing/with-index.js'
import { layoutOf } from '../workspaces/layout.js'
import type { Neighbourhood, Scene } from './scene.js'

export async function neighbourhoodOf(scene: Scene, indexed: Indexed, config: Config): Promise<Neighbourhood> {
  const ground = { ...indexed, layout: await layoutOf(indexed.snapshot, config) }
  const links = await Links.of(ground)
  const users = new Users(links, indexed.index)
  let graph: ImportGraph | undefined
  return {
    usersOf(lead) {
      const node = links.nodeOf(lead.path)
      if (node === undefined) return []
      const { offered, isExact } = symbolsIn(lead.path, scene.open(lead.path).lines, lead.changedLines ?? lead.ranges)
      const using = users.of(node, offered)
      const importing = isExact ? [] : links.dependentsOf(node, Link.import).map((dependent) => dependent.node)
      return [...new Set([...using.keys(), ...importing])].map((user) => ({
        path: links.paths[user]!,
        symbols: [...(using.get(user) ?? [])],
      }))
    },
    importsOf: (path) =>
      (graph ??= new ImportGraph(ground)).importsOf(path).flatMap(({ targets }) => targets.slice(0, 1)),
  }
}
