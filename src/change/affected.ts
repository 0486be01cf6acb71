import { Tier } from '../graph/links/kinds.js'
import { keyOf, type Affected, type AffectedPart } from './parts.js'
import type { Setting } from './setting.js'
import type { Study } from './study.js'

/** The parts that hold a changed file, those that depend on them, and last those that only an import ties to them. */
export function affectedParts({ parts, links, isOnlyTest }: Setting, { counted, unseen, reach }: Study): Affected {
  const inside = counted.filter((path) => !path.startsWith('../'))
  const holding = (path: string): AffectedPart => ({ ...parts.of(path), reason: `${path} changed` })
  // Nothing depends on a test.
  const affected = parts.withDependents(inside.filter((path) => !isOnlyTest(path)).map(holding))
  const add = (part: AffectedPart): unknown => affected.has(keyOf(part)) || affected.set(keyOf(part), part)
  for (const path of inside) add(holding(path))
  for (const node of reach.files.filter((file) => reach.weakest[file]! <= Tier.implied)) {
    const path = links.paths[node]!
    add({ ...parts.of(path), reason: `${path} depends on ${links.paths[reach.origins[node]!]!}` })
  }
  const shared = unseen.find(
    ({ path, isShared, isCode }) => isShared || (!isCode && !parts.statesEdges(parts.of(path))),
  )
  if (shared) for (const part of parts.all) add({ ...part, reason: shared.reason })
  affected.delete(keyOf({ workspace: null, domain: null }))
  return affected
}
