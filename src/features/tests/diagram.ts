import type { ChangeContext } from '../impact/change-context.js'
import { pathLabel } from '../impact/impact.js'
import { flowchart } from '../map/model/mermaid.js'
import type { AffectedTests } from './affected-tests.js'

const MOST_DRAWN = 60

/** The ways from the changed files to these tests. Undefined where there is none to draw. */
export function testsDiagram(
  { links }: ChangeContext,
  { analysis, widened }: AffectedTests,
  tests: readonly string[],
): string | undefined {
  const { reach, counted } = analysis
  const causes = new Map<string, string | undefined>()
  for (const test of tests.slice(0, MOST_DRAWN)) {
    const node = links.nodeOf(test)!
    const origin = reach.has(node) ? links.paths[reach.origins[node]!]! : widened[0]?.path
    const via = reach.has(node) ? links.paths[reach.vias[node]!]! : origin
    if (origin !== undefined) causes.set(origin, undefined)
    if (via !== undefined && via !== origin) causes.set(via, origin)
    if (test !== origin) causes.set(test, via)
  }
  if (causes.size === 0) return undefined
  const boxes = [...causes.keys()].map((path) => ({
    id: path,
    label: [pathLabel(path), counted.includes(path) ? 'changed' : tests.includes(path) ? 'test' : ''],
  }))
  return flowchart(
    boxes,
    [...causes].flatMap(([to, from]) => (from === undefined ? [] : [[from, to] as const])),
  )
}
