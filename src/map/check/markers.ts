import { errorAt, warningAt, type Problem } from '../../receipt/problems.js'
import { didYouMean } from '../../receipt/suggest.js'
import type { Atlas } from '../atlas.js'
import type { PlacedMarker } from '../markers.js'

export function markerProblems(atlas: Atlas, markers: readonly PlacedMarker[]): Problem[] {
  const idsOf = (entries: readonly { id: string }[]): string[] => entries.map(({ id }) => id)
  const [domains, flows] = [idsOf(atlas.domains), idsOf(atlas.flows)]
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
    const named = atlas.domainNamed(name)
    if (!named) return errorAt('unknown_marker', place, ...unknown(domains))
    const owner = atlas.territory.domainOf(path)
    if (owner === named || atlas.territory.encloses(named, path)) return []
    const where = owner ? `in the domain ${owner.id}` : 'outside every boundary'
    const fix = `Correct the marker, move the file, or add its path to the boundaries of ${name}.`
    return errorAt('misplaced_marker', place, `This marker names the domain ${name}, but the file lies ${where}.`, fix)
  })
}
