import { flowchart, MOST_EDGES, type Box } from './mermaid.js'
import type { ResolvedMap } from './resolved-map.js'

export interface Diagram {
  mermaid: string
  /** The ids of what is drawn. */
  nodes: string[]
  edges: number
  /** What was left out to keep the bound. */
  omitted: { nodes: number; edges: number }
}

export interface DiagramGraph {
  boxes: Box[]
  edges: Map<string, string[]>
}

const EDGES_PER_NODE = 3

export function domainGraph(resolvedMap: ResolvedMap, isDescribed: boolean): DiagramGraph {
  const boxes = resolvedMap.domains.map(({ id, description }) => ({
    id,
    label: isDescribed ? [id, description] : [id],
  }))
  return { boxes, edges: resolvedMap.domainEdges() }
}

export function workspaceGraph({ workspaces }: ResolvedMap): DiagramGraph {
  return {
    boxes: workspaces.map(({ id }) => ({ id, label: [id] })),
    edges: new Map(workspaces.map(({ id, dependsOn }) => [id, dependsOn.filter((other) => other !== id)])),
  }
}

/** Draws at most `limit` nodes: those in `focus` and their neighbours, or without one, the best connected. */
export function draw({ boxes, edges }: DiagramGraph, limit: number, focus?: readonly string[]): Diagram {
  const all = [...edges].flatMap(([from, targets]) => [...new Set(targets)].map((to) => [from, to] as const))
  const relevant = focus ? all.filter((ends) => ends.some((id) => focus.includes(id))) : all
  const degrees = new Map<string, number>()
  for (const id of relevant.flat()) degrees.set(id, (degrees.get(id) ?? 0) + 1)
  const others = boxes
    .map(({ id }) => id)
    .filter((id) => !focus || (!focus.includes(id) && degrees.has(id)))
    .sort((a, b) => (degrees.get(b) ?? 0) - (degrees.get(a) ?? 0))
  const wanted = [...(focus ?? []), ...others]
  const kept = new Set(wanted.slice(0, limit))
  const between = relevant.filter((ends) => ends.every((id) => kept.has(id)))
  const most = Math.min(EDGES_PER_NODE * limit, MOST_EDGES)
  const drawn = (between.length > most ? withoutShortcuts(between) : between).slice(0, most)
  const shown = boxes.filter(({ id }) => kept.has(id))
  return {
    mermaid: flowchart(shown, drawn),
    nodes: shown.map(({ id }) => id),
    edges: drawn.length,
    omitted: { nodes: wanted.length - shown.length, edges: relevant.length - drawn.length },
  }
}

/** Drops each edge whose ends a longer way still connects. */
function withoutShortcuts(edges: readonly (readonly [string, string])[]): (readonly [string, string])[] {
  const targets = new Map(edges.map(([from]) => [from, new Set<string>()]))
  for (const [from, to] of edges) targets.get(from)!.add(to)
  return edges.filter(([from, to]) => {
    targets.get(from)!.delete(to)
    const reached = new Set([from])
    for (const id of reached) for (const next of targets.get(id) ?? []) if (!reached.has(to)) reached.add(next)
    if (!reached.has(to)) targets.get(from)!.add(to)
    return !reached.has(to)
  })
}
