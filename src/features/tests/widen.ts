import { groupedBy } from '../../util/collections.js'
import { ROOT } from '../../util/paths.js'
import type { ChangeAnalysis, UnseenChange } from '../impact/analysis.js'
import type { ChangeContext } from '../impact/change-context.js'
import { distinct, partKeyOf, partNameOf, type Affected, type MapPart } from '../impact/parts.js'
import { Areas } from './areas.js'

/** Tests that are selected because the graph cannot rule them out. */
export interface Widening {
  causes: Pick<UnseenChange, 'path' | 'reason'>[]
  /** The workspace or domain that is tested with its dependents; null for the whole repository. */
  to: string | null
  /** What an earlier widening has is left out, so that many of them cost no more than one. */
  tests: number[]
  parts: MapPart[]
}

/** `isTestable` tells whether a part has a command of its own, although we may know none of its tests. */
export function wideningsOf(
  context: ChangeContext,
  analysis: ChangeAnalysis,
  isTestable: (part: MapPart) => boolean,
): Widening[] {
  const { parts, links, tests } = context
  const areaOf = ({ path, isShared }: UnseenChange): string =>
    isShared || !parts.statesEdges(parts.of(path)) ? '' : partKeyOf(parts.of(path))
  let areas: Areas | undefined
  let hasEverything = false
  return [...groupedBy(analysis.unseen, areaOf)].map(([area, causes]) => {
    const narrow = area === '' ? undefined : (areas ??= new Areas(context, isTestable)).widen(causes)
    if (narrow) return { causes, ...narrow }
    if (hasEverything) return { causes, to: null, tests: [], parts: [] }
    hasEverything = true
    const all = [...parts.all, ...tests.map((node) => parts.of(links.paths[node]!))]
    return { causes, to: null, tests, parts: all.length > 0 ? distinct(all) : [parts.of(ROOT)] }
  })
}

/** The map may state an edge that neither a manifest nor an import shows, such as a call over the network. */
export function wideningsByMap(
  { parts, links, tests }: ChangeContext,
  { reach }: ChangeAnalysis,
  affected: Affected,
): Widening[] {
  const unseen = [...affected.values()].filter(({ workspace, through }) => {
    if (!through || (workspace !== null && workspace === through.workspace)) return false
    return workspace === null || !parts.manifestNeedsOf(workspace).includes(through.workspace ?? '')
  })
  if (unseen.length === 0) return []
  const reached = new Set(reach.files.map((node) => partKeyOf(parts.of(links.paths[node]!))))
  const testsByPart = groupedBy(tests, (node) => partKeyOf(parts.of(links.paths[node]!)))
  return unseen
    .filter((part) => !reached.has(partKeyOf(part)))
    .map((part) => ({
      causes: [
        { path: parts.resolvedMap.authored?.file ?? '', reason: `by the map, ${partNameOf(part)} ${part.reason}` },
      ],
      to: partNameOf(part),
      tests: testsByPart.get(partKeyOf(part)) ?? [],
      parts: [part],
    }))
}
