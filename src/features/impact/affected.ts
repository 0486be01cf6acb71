import { Tier } from '../../languages/shared/links.js'
import type { ChangeAnalysis } from './analysis.js'
import type { ChangeContext } from './change-context.js'
import { partKeyOf, type Affected, type AffectedPart } from './parts.js'

/** The parts that hold a changed file, those that depend on them, and last those that only an import ties to them. */
export function affectedParts(
  { parts, links, isOnlyTest }: ChangeContext,
  { counted, unseen, reach }: ChangeAnalysis,
): Affected {
  const inside = counted.filter((path) => !path.startsWith('../'))
  const holding = (path: string): AffectedPart => ({ ...parts.of(path), reason: `${path} changed` })
  const felt = unseen.flatMap(({ at, reason }) => (at === undefined ? [] : { ...parts.of(at), reason }))
  // Nothing depends on a test.
  const affected = parts.withDependents([...inside.filter((path) => !isOnlyTest(path)).map(holding), ...felt])
  const add = (part: AffectedPart): unknown => affected.has(partKeyOf(part)) || affected.set(partKeyOf(part), part)
  for (const path of inside) add(holding(path))
  for (const node of reach.files.filter((file) => reach.weakest[file]! <= Tier.implied)) {
    const path = links.paths[node]!
    add({ ...parts.of(path), reason: `${path} depends on ${links.paths[reach.origins[node]!]!}` })
  }
  const shared = unseen.find(
    ({ path, at = path, isShared, isCode }) => isShared || (!isCode && !parts.statesEdges(parts.of(at))),
  )
  if (shared) for (const part of parts.all) add({ ...part, reason: shared.reason })
  affected.delete(partKeyOf({ workspace: null, domain: null }))
  return affected
}
