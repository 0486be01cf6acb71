import { symbolsIn } from '../../code/graph/changed-symbols.js'
import { Users } from '../../code/graph/users.js'
import type { IndexedTree } from '../../code/indexed-tree.js'
import { Link } from '../../languages/shared/links.js'
import type { Neighbourhood, QueryContext } from './query-context.js'

export async function findNeighbourhood(query: QueryContext, indexed: IndexedTree): Promise<Neighbourhood> {
  const [links, graph] = [await indexed.links(), await indexed.importGraph()]
  const users = new Users(links, indexed.index)

  return {
    usersOf(candidate) {
      const node = links.nodeOf(candidate.path)
      if (node === undefined) return []
      const { offered, isExact } = symbolsIn(
        candidate.path,
        query.open(candidate.path).lines,
        candidate.changedLines ?? candidate.ranges,
      )
      const using = users.of(node, offered)
      const importing = isExact ? [] : links.dependentsOf(node, Link.import).map((dependent) => dependent.node)
      return [...new Set([...using.keys(), ...importing])].map((user) => ({
        path: links.paths[user]!,
        symbols: [...(using.get(user) ?? [])],
      }))
    },
    importsOf: (path) => graph.importsOf(path).flatMap(({ targets }) => targets.slice(0, 1)),
  }
}
