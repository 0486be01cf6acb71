import { loadMap } from '../../features/map/check/load.js'
import { domainGraph, draw, workspaceGraph, type Diagram } from '../../features/map/model/diagram.js'
import { domainCalled } from '../../features/map/reports/domain-report.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { counted } from '../shared/style.js'
import type { MapDiagramInput } from './command.js'

type Result = Outcome<Diagram>

const USUAL_LIMIT = 40

/** The map and the manifests are all that it rests on, so it needs no index. */
export async function run({ tree, render }: Call<Result>, input: MapDiagramInput): Promise<Result> {
  const { resolvedMap, warnings } = await loadMap(tree, { withMarkers: false })
  const graph = input.workspaces ? workspaceGraph(resolvedMap) : domainGraph(resolvedMap, true)
  const domains =
    input.domain === undefined ? undefined : [input.domain].flat().map((name) => domainCalled(resolvedMap, name))
  const focus =
    domains &&
    [...new Set(domains)].flatMap((domain) =>
      (input.workspaces ? resolvedMap.workspacesIn(domain) : [domain]).map(({ id }) => id),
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
