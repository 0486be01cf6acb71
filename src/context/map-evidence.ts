import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import type { AuthoredMap } from '../map/authored.js'
import type { MapEvidence } from '../map/guide.js'
import { markersIn } from '../map/markers.js'
import type { Task } from '../retrieval/task/task.js'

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
