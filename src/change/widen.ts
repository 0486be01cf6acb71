import { ROOT } from '../repo/folders.js'
import { groupedBy } from '../repo/grouped.js'
import { Areas } from './areas.js'
import { distinct, keyOf, nameOf, type Affected, type Part } from './parts.js'
import type { Setting } from './setting.js'
import type { Study, Unseen } from './study.js'

/** Tests that are selected because the graph cannot rule them out. */
export interface Widening {
  causes: Pick<Unseen, 'path' | 'reason'>[]
  /** The workspace or domain that is tested with its dependents; null for the whole repository. */
  to: string | null
  /** What an earlier widening has is left out, so that many of them cost no more than one. */
  tests: number[]
  parts: Part[]
}

/** `isTestable` tells whether a part has a command of its own, although we may know none of its tests. */
export function wideningsOf(setting: Setting, study: Study, isTestable: (part: Part) => boolean): Widening[] {
  const { parts, links, tests } = setting
  const areaOf = ({ path, isShared }: Unseen): string =>
    isShared || !parts.statesEdges(parts.of(path)) ? '' : keyOf(parts.of(path))
  let areas: Areas | undefined
  let hasEverything = false
  return [...groupedBy(study.unseen, areaOf)].map(([area, causes]) => {
    const narrow = area === '' ? undefined : (areas ??= new Areas(setting, isTestable)).widen(causes)
    if (narrow) return { causes, ...narrow }
    if (hasEverything) return { causes, to: null, tests: [], parts: [] }
    hasEverything = true
    const all = [...parts.all, ...tests.map((node) => parts.of(links.paths[node]!))]
    return { causes, to: null, tests, parts: all.length > 0 ? distinct(all) : [parts.of(ROOT)] }
  })
}

/** The map may state an edge that neither a manifest nor an import shows, such as a call over the network. */
export function wideningsByMap({ parts, links, tests }: Setting, { reach }: Study, affected: Affected): Widening[] {
  const unseen = [...affected.values()].filter(({ workspace, through }) => {
    if (!through || (workspace !== null && workspace === through.workspace)) return false
    return workspace === null || !parts.manifestNeedsOf(workspace).includes(through.workspace ?? '')
  })
  if (unseen.length === 0) return []
  const reached = new Set(reach.files.map((node) => keyOf(parts.of(links.paths[node]!))))
  const testsByPart = groupedBy(tests, (node) => keyOf(parts.of(links.paths[node]!)))
  return unseen
    .filter((part) => !reached.has(keyOf(part)))
    .map((part) => ({
      causes: [{ path: parts.atlas.authored?.file ?? '', reason: `by the map, ${nameOf(part)} ${part.reason}` }],
      to: nameOf(part),
      tests: testsByPart.get(keyOf(part)) ?? [],
      parts: [part],
    }))
}
