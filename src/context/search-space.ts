import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import type { AuthoredMap } from '../map/authored.js'
import type { MapEvidence } from '../map/guide.js'
import type { PathMatcher } from '../repo/path-matcher.js'
import { corpusOf, type Corpus } from '../retrieval/corpus.js'
import type { Task } from '../retrieval/task/task.js'
import { mapEvidenceFor } from './map-evidence.js'

/** The tree that a question is put to. */
export interface SearchSpace {
  repository: Repository
  indexed: Indexed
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
