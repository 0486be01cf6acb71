import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import { conceptsOf } from '../map/concepts.js'
import { guideFor } from '../map/guide.js'
import type { MapState } from '../map/types.js'
import type { Confidence, Evidence } from '../receipt/receipt.js'
import { pathMatcher } from '../repo/path-matcher.js'
import { corpusOf } from '../retrieval/corpus.js'
import { rankFiles } from '../retrieval/rank.js'
import { parseTask } from '../retrieval/task/task.js'
import { codeMatches } from './code-matches.js'
import { Fit, mapMatches, type Match } from './map-matches.js'
import { confidenceIn, type Mapped } from '../map/with-map.js'

export interface WhereData {
  /** From the map first, then from the code. */
  matches: Match[]
  omitted: number
  map: MapState
}

/** However much the map has, the code keeps this share of the places. */
const SHARE_OF_CODE = 0.3

/** Each has to be read. Where the map knows the name, the definitions that share it matter less. */
const MOST_DEFINING_FILES = { alone: 4, besideMap: 2 }

export async function locate(
  repository: Repository,
  { atlas, markers, state, snapshot }: Mapped,
  indexed: Indexed,
  text: string,
  limit: number,
): Promise<{ data: WhereData; confidence: Confidence; evidence: Evidence[] }> {
  const concepts = conceptsOf({ ...atlas.map, workspaces: [...atlas.workspaces] }, markers)
  const { matches: fitting, fit } = mapMatches(atlas, concepts, text)
  const fallbackRoots = fitting.length === 0 ? (repository.config.commands?.fallbackSearchRoots ?? []) : []
  const inScope =
    fallbackRoots.length > 0
      ? await pathMatcher(repository.root, fallbackRoots)
      : await repository.scope(snapshot, undefined, [])
  const corpus = corpusOf(indexed, (path) => path !== atlas.authored?.file && inScope(path))
  const task = parseTask(text)
  const ranking = rankFiles(corpus, task, guideFor(task, concepts, atlas.territory, indexed)?.guide)
  const inCode = codeMatches(
    corpus,
    task,
    ranking,
    snapshot.reader,
    MOST_DEFINING_FILES[fit >= Fit.inName ? 'besideMap' : 'alone'],
  )
  const isDefined = inCode.some(({ kind }) => kind === 'definition')
  // A word in a description is less than a definition of that name.
  const mapped = isDefined && fit === Fit.described ? [] : fitting
  const named = new Set(
    [...mapped, ...inCode].flatMap(({ kind, path }) => (kind === 'file' || kind === 'flow' ? [] : [path])),
  )
  const fresh = inCode.filter(({ kind, path }) => kind !== 'file' || !named.has(path))

  const fromMap = mapped.slice(0, limit - Math.min(Math.floor(limit * SHARE_OF_CODE), fresh.length))
  const matches = [...fromMap, ...fresh].slice(0, limit).map((match): Match => {
    const domain =
      match.path === undefined || match.kind === 'domain' ? undefined : atlas.territory.domainOf(match.path)?.id
    return domain === undefined ? match : { ...match, domain }
  })
  const isNamed = fit > Fit.none || isDefined
  const guess = fresh.length > 0 ? ranking.confidence : 'none'
  return {
    data: { matches, omitted: mapped.length + fresh.length - matches.length, map: state },
    confidence: fit >= Fit.inName ? confidenceIn(state) : isNamed && guess !== 'high' ? 'medium' : guess,
    evidence: [
      ...(mapped.length > 0 ? (['map'] as const) : []),
      ...(mapped.some(({ line }) => line !== undefined) ? (['markers'] as const) : []),
      'index',
    ],
  }
}
