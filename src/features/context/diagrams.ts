import type { IndexedTree } from '../../code/indexed-tree.js'
import { estimateTokens } from '../../output/receipt.js'
import { memoised } from '../../util/collections.js'
import type { AuthoredMap } from '../map/format/authored.js'
import { domainGraph, draw } from '../map/model/diagram.js'
import { ResolvedMap } from '../map/model/resolved-map.js'

const MOST_NODES = 10
const MOST_DOMAINS = 4

/** The source is what was asked for, so the diagram gets at most this share of the budget. */
const SHARE = 0.25

/** The `mermaid` field for the files of an answer; none where they have no domain, or no diagram has room. */
export type Draw = (paths: readonly string[]) => { mermaid?: string }

/** Draws the domains that hold the files, with as many of their neighbours as there is room for. */
export async function diagramsWithin(
  { snapshot, layout }: IndexedTree,
  authored: AuthoredMap | undefined,
  tokens: number,
): Promise<Draw> {
  const resolvedMap = await ResolvedMap.open(snapshot, await layout(), authored)
  const graph = domainGraph(resolvedMap, false)
  const largest = memoised((involved) => {
    const focus = JSON.parse(involved) as string[]
    for (let nodes = MOST_NODES; nodes > 0 && focus.length > 0; nodes--) {
      const { mermaid } = draw(graph, nodes, focus)
      if (estimateTokens(mermaid) <= SHARE * tokens) return { mermaid }
    }
    return {}
  })
  return (paths) =>
    largest(
      JSON.stringify(
        [...new Set(paths.flatMap((path) => resolvedMap.domainIndex.domainOf(path)?.id ?? []))].slice(0, MOST_DOMAINS),
      ),
    )
}
