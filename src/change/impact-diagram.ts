import { flowchart, MOST_EDGES, type Box } from '../map/mermaid.js'
import type { ImpactData } from './data.js'
import { keyOf, nameOf, type Affected, type Parts } from './parts.js'

const LONGEST_PATH = 70

/** What the receipt lists, with an arrow from each cause to what it affects. */
export function impactDiagram(data: ImpactData, affected: Affected, parts: Parts): string {
  const passed = new Set(data.passedOver.map(({ path }) => path))
  const changed = data.changed.filter((path) => !passed.has(path))
  // The end of a path says most about it.
  const labelOf = (path: string): string =>
    path.length > LONGEST_PATH ? `…${path.slice(-LONGEST_PATH).toWellFormed()}` : path
  const boxes: Box[] = [
    ...changed.map((path) => ({
      id: path,
      label: [labelOf(path), data.deleted.includes(path) ? 'deleted' : 'changed'],
    })),
    ...data.affected.map((part) => ({
      id: keyOf(part),
      label: [nameOf(part), part.domain === null || part.domain === nameOf(part) ? '' : part.domain],
    })),
    ...data.files.map(({ path, uses = [] }) => ({ id: path, label: [labelOf(path), uses.join(', ')] })),
  ].slice(0, MOST_EDGES)
  const drawn = new Set(boxes.map(({ id }) => id))
  const edges: [string, string][] = [
    ...changed.map((path): [string, string] => [path, keyOf(parts.of(path))]),
    ...[...affected].flatMap(([key, { through }]): [string, string][] => (through ? [[keyOf(through), key]] : [])),
    ...data.files.map(({ path, via }): [string, string] => [via, path]),
  ]
  return flowchart(
    boxes,
    edges.filter((ends) => ends.every((id) => drawn.has(id))),
  )
}
