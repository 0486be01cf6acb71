import { Tier } from '../graph/links/kinds.js'
import { Reach } from '../graph/links/reach.js'
import { groupedBy } from '../repo/grouped.js'
import { holds, parentOf, ROOT } from '../repo/folders.js'
import { distinct, keyOf, nameOf, type Affected, type Part } from './parts.js'
import type { Setting } from './setting.js'
import type { Study, Unseen } from './study.js'

/** Tests that are selected because the graph cannot rule them out. */
export interface Widening {
  causes: Pick<Unseen, 'path' | 'reason'>[]
  /** The workspace or domain that is tested with its dependents; null for the whole repository. */
  to: string | null
  tests: number[]
  parts: Part[]
}

/** `isTestable` tells whether a part has a command of its own, although we may know none of its tests. */
export function wideningsOf(setting: Setting, study: Study, isTestable: (part: Part) => boolean): Widening[] {
  const { parts, links, tests } = setting
  const everywhere = (): Part[] => {
    const all = [...parts.all, ...tests.map((node) => parts.of(links.paths[node]!))]
    return all.length > 0 ? distinct(all) : [parts.of(ROOT)]
  }
  const areaOf = ({ path, isShared }: Unseen): string =>
    isShared || !parts.statesEdges(parts.of(path)) ? '' : keyOf(parts.of(path))
  return [...groupedBy(study.unseen, areaOf)].map(([area, causes]) => {
    const narrow = area === '' ? undefined : withinArea(setting, causes)
    const isEnough = narrow && (narrow.tests.length > 0 || narrow.parts.some(isTestable))
    return isEnough ? narrow : { causes, to: null, tests, parts: everywhere() }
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
  return unseen
    .filter((part) => !reached.has(keyOf(part)))
    .map((part) => ({
      causes: [{ path: parts.atlas.authored?.file ?? '', reason: `by the map, ${nameOf(part)} ${part.reason}` }],
      to: nameOf(part),
      tests: tests.filter((node) => keyOf(parts.of(links.paths[node]!)) === keyOf(part)),
      parts: [part],
    }))
}

/** As if every file of the workspace had changed. A test that belongs to no workspace may be about any. */
function withinArea({ parts, links, tests, roleOf }: Setting, causes: Unseen[]): Widening {
  const home = parts.of(causes[0]!.path)
  const idOf = ({ workspace, domain }: Part): string => workspace ?? `\0${domain ?? ''}`
  const inside = distinct([home, ...parts.all.filter((part) => idOf(part) === idOf(home))])
  // Nothing outside depends on what only tests use.
  const isOfTests = causes.every(({ path }) => ['test', 'fixture'].includes(roleOf(path)))
  const area = isOfTests ? inside : [...parts.withDependents(inside.map((part) => ({ ...part, reason: '' }))).values()]
  const ids = new Set(area.map(idOf))
  const own = [...links.paths.keys()].filter((node) => idOf(parts.of(links.paths[node]!)) === idOf(home))
  const reach = Reach.from(links, isOfTests ? [] : own, Object.values(Tier))
  // A config also governs the workspaces that lie below its own.
  const governed = causes.filter(({ isCode }) => !isCode).map(({ path }) => parentOf(path))
  const isWithin = (node: number): boolean => {
    const path = links.paths[node]!
    const part = parts.of(path)
    return (
      reach.has(node) ||
      ids.has(idOf(part)) ||
      !parts.statesEdges(part) ||
      governed.some((folder) => holds(folder, path))
    )
  }
  return { causes, to: nameOf(home), tests: tests.filter(isWithin), parts: area }
}
