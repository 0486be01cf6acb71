import { exampleLanguageOf, languageOf, moduleSystemOf } from '../../../languages/lookup.js'
import { Link } from '../../../languages/shared/links.js'
import { groupedBy } from '../../../util/collections.js'
import { ROOT } from '../../../util/paths.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { distinct, partKeyOf, partNameOf, type Affected, type MapPart } from '../../impact/parts.js'
import type { UnseenChange } from '../../impact/verdict.js'
import { Areas } from './areas.js'

/** Tests that are selected because the graph cannot rule them out. */
export interface Widening {
  causes: Pick<UnseenChange, 'path' | 'reason' | 'at'>[]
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
  const areaOf = ({ path, at = path, isShared }: UnseenChange): string =>
    isShared || !parts.statesEdges(parts.of(at)) ? '' : partKeyOf(parts.of(at))
  let areas: Areas | undefined
  let hasEverything = false
  return [...groupedBy(analysis.unseen, areaOf)].map(([area, causes]) => {
    const narrow =
      area === ''
        ? undefined
        : (areas ??= new Areas(context, isTestable)).widen(
            causes.map((cause) => ({ ...cause, path: cause.at ?? cause.path })),
          )
    if (narrow) return { causes, ...narrow }
    const ofLanguage = causes.every(({ language }) => language) ? toLanguages(context, causes) : undefined
    if (ofLanguage) return ofLanguage
    if (hasEverything) return { causes, to: null, tests: [], parts: [] }
    hasEverything = true
    const all = [...parts.all, ...tests.map((node) => parts.of(links.paths[node]!))]
    return { causes, to: null, tests, parts: all.length > 0 ? distinct(all) : [parts.of(ROOT)] }
  })
}

/** A runner or a compiler bears on the tests of its language, and on those that may start a program built with it. */
function toLanguages({ tests, links, index, parts }: ChangeContext, causes: UnseenChange[]): Widening | undefined {
  const languages = new Set(causes.map(({ language }) => language))
  const isOwn = (path: string): boolean => languages.has(languageOf(path) ?? exampleLanguageOf(path))
  const mayStart = (path: string): boolean =>
    !moduleSystemOf(path) || index.fact('hints', path).traits.includes('starts')
  const paths = tests.map((node) => links.paths[node]!).filter((path) => isOwn(path) || mayStart(path))
  if (paths.length === tests.length || !paths.some(isOwn)) return undefined
  const to = [...languages].map((language) => language!.name).join(' and ')
  return { causes, to, tests: paths.map((path) => links.nodeOf(path)!), parts: distinct(paths.map(parts.of)) }
}

/** The map may state an edge that neither a manifest nor an import shows, such as a call over the network. */
export function wideningsByMap(context: ChangeContext, { reach }: ChangeAnalysis, affected: Affected): Widening[] {
  const { parts, links, tests } = context
  const unseen = [...affected.values()].filter(({ workspace, through }) => {
    if (!through || (workspace !== null && workspace === through.workspace)) return false
    return workspace === null || !parts.manifestNeedsOf(workspace).includes(through.workspace ?? '')
  })
  if (unseen.length === 0) return []
  const imported = importsBetweenWorkspaces(context)
  const reached = new Set(reach.files.map((node) => partKeyOf(parts.of(links.paths[node]!))))
  const testsByPart = groupedBy(tests, (node) => partKeyOf(parts.of(links.paths[node]!)))
  return unseen
    .filter(
      (part) =>
        !reached.has(partKeyOf(part)) && !imported.has(`${part.workspace ?? ''}\0${part.through!.workspace ?? ''}`),
    )
    .map((part) => ({
      causes: [
        { path: parts.resolvedMap.authored?.file ?? '', reason: `by the map, ${partNameOf(part)} ${part.reason}` },
      ],
      to: partNameOf(part),
      tests: testsByPart.get(partKeyOf(part)) ?? [],
      parts: [part],
    }))
}

/** Each pair of an importing workspace and an imported one. The graph follows such an edge file by file. */
function importsBetweenWorkspaces({ links, parts }: ChangeContext): Set<string> {
  const homes = links.paths.map((path) => parts.of(path).workspace)
  const { starts, dependents, kinds } = links.columns
  const pairs = new Set<string>()
  // A group comes after its members, and is of their workspace.
  for (let target = 0; target < links.nodeCount; target++)
    for (let at = starts[target]!; at < starts[target + 1]!; at++) {
      const [node, home] = [dependents[at]!, homes[target]]
      if (kinds[at] === Link.member) homes[node] ??= home ?? null
      else if (kinds[at] === Link.import && home && homes[node] && homes[node] !== home)
        pairs.add(`${homes[node]}\0${home}`)
    }
  return pairs
}
