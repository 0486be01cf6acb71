import type { IndexedTree } from '../../code/indexed-tree.js'
import { corpusOf, type Corpus } from '../../ranking/scoring/corpus.js'
import type { Task } from '../../ranking/task/task.js'
import type { PathMatcher } from '../../repo/files/path-matcher.js'
import type { Repository } from '../../repo/repository.js'
import type { AuthoredMap } from '../map/format/authored.js'
import type { MapEvidence } from '../map/model/guide.js'
import { markersIn } from '../map/model/markers.js'

/** The tree that a question is put to. */
export interface SearchSpace {
  repository: Repository
  indexed: IndexedTree
  inScope: PathMatcher
  authored: AuthoredMap | undefined
}

export function isSearchedIn({ indexed, inScope }: SearchSpace, path: string): boolean {
  return indexed.index.fileOf(path) !== undefined && inScope(path)
}

/** The files to rank for a task, and what the map says of it. */
export async function corpusFor(
  { repository, indexed, inScope, authored }: SearchSpace,
  task: Task,
  usesMap: boolean,
): Promise<{ corpus: Corpus; fromMap: MapEvidence | undefined }> {
  const fromMap = usesMap ? await mapEvidenceFor(task, authored, repository, indexed) : undefined
  // The map's own file holds every name in it, and is not what a name asks for.
  const mapFile = fromMap && !/\bmap\b/i.test(task.title) ? authored?.file : undefined
  const corpus = corpusOf(indexed, mapFile === undefined ? inScope : (path) => path !== mapFile && inScope(path))
  return { corpus, fromMap }
}

/** A derived map only repeats the paths, which are ranked already. So without a map or a marker, nothing is loaded. */
async function mapEvidenceFor(
  task: Task,
  authored: AuthoredMap | undefined,
  { config }: Repository,
  indexed: IndexedTree,
): Promise<MapEvidence | undefined> {
  const markers = markersIn(indexed.index, config)
  if (!authored && markers.length === 0) return undefined
  const [{ conceptsOf }, { guideFor }, { DomainIndex: DomainIndex }] = await Promise.all([
    import('../map/model/concepts.js'),
    import('../map/model/guide.js'),
    import('../map/model/domain-index.js'),
  ])
  const map = authored?.map ?? { domains: [], flows: [], acceptedCycles: [] }
  return guideFor(task, conceptsOf(map, markers), await DomainIndex.of(map.domains, indexed.snapshot), indexed)
}
