import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import type { AuthoredMap } from '../map/authored.js'
import type { MapEvidence } from '../map/guide.js'
import { hasMap } from '../map/location.js'
import { markersIn } from '../map/markers.js'
import { isError } from '../receipt/problems.js'
import type { Task } from '../retrieval/task/task.js'

/** The authored map, if it can be used. A broken one must not stop a search, so it costs only a warning. */
export async function usableMap(repository: Repository): Promise<{ authored?: AuthoredMap; warnings: string[] }> {
  const authored = hasMap(repository) ? (await import('../map/authored.js')).readMap(repository) : undefined
  const error = authored?.problems.find(isError)
  if (!error) return { authored, warnings: [] }
  return { warnings: [`The map is broken at ${error.file}:${error.line}, and is not used. \`map check\` says why.`] }
}

/** A derived map only repeats the paths, which are ranked already. So without a map or a marker, nothing is loaded. */
export async function mapEvidenceFor(
  task: Task,
  authored: AuthoredMap | undefined,
  { config }: Repository,
  indexed: Indexed,
): Promise<MapEvidence | undefined> {
  const markers = markersIn(indexed.index, config)
  if (!authored && markers.length === 0) return undefined
  const [{ conceptsOf }, { guideFor }, { Territory }] = await Promise.all([
    import('../map/concepts.js'),
    import('../map/guide.js'),
    import('../map/territory.js'),
  ])
  const map = authored?.map ?? { domains: [], flows: [] }
  return guideFor(task, conceptsOf(map, markers), await Territory.of(map.domains, indexed.snapshot), indexed)
}
