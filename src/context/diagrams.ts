import type { Repository } from '../config/repository.js'
import { Atlas } from '../map/atlas.js'
import type { AuthoredMap } from '../map/authored.js'
import { domainGraph, draw } from '../map/diagram.js'
import { estimateTokens } from '../receipt/receipt.js'
import { memoised } from '../repo/memoised.js'
import type { Snapshot } from '../repo/snapshot.js'

const MOST_NODES = 10
const MOST_DOMAINS = 4

/** The source is what was asked for, so the diagram gets at most this share of the budget. */
const SHARE = 0.25

/** The `mermaid` field for the files of an answer; none where they have no domain, or no diagram has room. */
export type Draw = (paths: readonly string[]) => { mermaid?: string }

/** Draws the domains that hold the files, with as many of their neighbours as there is room for. */
export async function diagramsWithin(
  repository: Repository,
  snapshot: Snapshot,
  authored: AuthoredMap | undefined,
  tokens: number,
): Promise<Draw> {
  const atlas = await Atlas.open(repository, snapshot, authored)
  const graph = domainGraph(atlas, false)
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
        [...new Set(paths.flatMap((path) => atlas.territory.domainOf(path)?.id ?? []))].slice(0, MOST_DOMAINS),
      ),
    )
}
