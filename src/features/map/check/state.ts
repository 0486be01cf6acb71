import { isError, located, type Problem } from '../../../output/problems.js'
import { errorAt, warningAt } from '../../../repo/config/problems.js'
import type { Listing } from '../../../repo/files/listing.js'
import { didYouMean } from '../../../util/suggest.js'
import type { AuthoredMap } from '../format/authored.js'
import type { MapState } from '../format/types.js'
import type { PlacedMarker } from '../model/markers.js'
import type { ResolvedMap } from '../model/resolved-map.js'
import { manifestProblems } from './manifests.js'
import { outdatedPathProblem, outdatedReferences, type OutdatedReference } from './paths.js'

/** Every error that a map can have against the tree. */
export function treeProblems(
  resolvedMap: ResolvedMap,
  authored: AuthoredMap,
  outdated: readonly OutdatedReference[],
  markers: readonly PlacedMarker[],
): Problem[] {
  const missing = outdated.map((reference) => outdatedPathProblem(authored, reference))
  // Where parts of the map cannot be made out, everything would seem to be lacking in it.
  if (!authored.isWellFormed) return missing
  return [...missing, ...markerProblems(resolvedMap, markers), ...manifestProblems(resolvedMap, authored.file)]
}

/** Whether the map's facts can be relied on, and what to tell the user if not. */
export function checkMapState(
  resolvedMap: ResolvedMap,
  listing: Listing,
  markers: readonly PlacedMarker[],
): { state: MapState; warnings: string[] } {
  const { authored, layout } = resolvedMap
  if (!authored) {
    const [first, ...rest] = layout.problems.filter(isError)
    const others = rest.length > 0 ? ` (and ${rest.length} more)` : ''
    return { state: 'derived', warnings: first ? [`${located(first)}${others}`] : [] }
  }
  const errors = treeProblems(
    resolvedMap,
    authored,
    outdatedReferences(authored, resolvedMap, listing),
    markers,
  ).filter(isError).length
  if (errors === 0) return { state: 'passing', warnings: [] }
  return {
    state: 'failing',
    warnings: [`The map is out of date: \`map check\` finds ${errors} ${errors === 1 ? 'error' : 'errors'}.`],
  }
}

function markerProblems(resolvedMap: ResolvedMap, markers: readonly PlacedMarker[]): Problem[] {
  const idsOf = (entries: readonly { id: string }[]): string[] => entries.map(({ id }) => id)
  const [domains, flows] = [idsOf(resolvedMap.domains), idsOf(resolvedMap.flows)]
  return markers.flatMap(({ kind, name, path, line }) => {
    const place = { file: path, line }
    const unknown = (known: string[]): [message: string, fix: string] => [
      `This marker names the ${kind} ${name}, which the map does not have.${didYouMean(name, known)}`,
      `Correct the marker, or add the ${kind} to the map.`,
    ]
    // In a map without flows, markers alone make them.
    if (kind === 'flow' && flows.length > 0 && !flows.includes(name))
      return warningAt('unknown_marker', place, ...unknown(flows))
    if (kind !== 'domain') return []
    const named = resolvedMap.domainNamed(name)
    if (!named) return errorAt('unknown_marker', place, ...unknown(domains))
    const owner = resolvedMap.domainIndex.domainOf(path)
    if (owner === named || resolvedMap.domainIndex.encloses(named, path)) return []
    const where = owner ? `in the domain ${owner.id}` : 'outside every boundary'
    const fix = `Correct the marker, move the file, or add its path to the boundaries of ${name}.`
    return errorAt('misplaced_marker', place, `This marker names the domain ${name}, but the file lies ${where}.`, fix)
  })
}
