import { domainCalled } from '../../explore/domain-report.js'
import { lookWithMap } from '../../map/with-map.js'
import { Atlas } from '../../map/atlas.js'
import { standingOf } from '../../map/check/standing.js'
import { domainGraph, draw, workspaceGraph, type Diagram } from '../../map/diagram.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Call } from '../command.js'
import { withinUsualSize } from '../fitting.js'
import { counted } from '../style.js'
import type { MapDiagramInput } from './command.js'

type Result = Outcome<Diagram>

const USUAL_LIMIT = 40

/** The map and the manifests are all that it rests on, so it needs no index. */
export async function run({ repository, render }: Call<Result>, input: MapDiagramInput): Promise<Result> {
  const [tree, authored] = await lookWithMap(repository)
  const snapshot = await tree.snapshot
  const atlas = await Atlas.open(repository, snapshot, authored)
  const { warnings } = standingOf(atlas, snapshot.listing, [])
  const graph = input.workspaces ? workspaceGraph(atlas) : domainGraph(atlas, true)
  const domains =
    input.domain === undefined ? undefined : [input.domain].flat().map((name) => domainCalled(atlas, name))
  const focus =
    domains &&
    [...new Set(domains)].flatMap((domain) =>
      (input.workspaces ? atlas.workspacesIn(domain) : [domain]).map(({ id }) => id),
    )
  const resultOf = (limit: number): Result => {
    const data = draw(graph, limit, focus)
    const { nodes, edges } = data.omitted
    const cut =
      nodes + edges > 0
        ? [
            `Not drawn: ${counted(nodes, 'node')} and ${counted(edges, 'edge')}. Raise --limit, or narrow with --domain.`,
          ]
        : []
    return { status: data.nodes.length > 0 ? 'ok' : 'empty', data, warnings: [...warnings, ...cut] }
  }
  return withinUsualSize(resultOf, render, { given: input.limit, usual: USUAL_LIMIT })
}

export function view({ data }: Result): string {
  return data.mermaid
}
