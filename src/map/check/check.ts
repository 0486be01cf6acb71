import type { Repository } from '../../config/repository.js'
import type { Indexed } from '../../indexing/with-index.js'
import { inOrder, isError, type Problem } from '../../receipt/problems.js'
import { Atlas } from '../atlas.js'
import type { AuthoredMap } from '../authored.js'
import { markersIn } from '../markers.js'
import { withMoves } from '../moves.js'
import { crossingsOf } from './crossings.js'
import { cycleProblems } from './cycles.js'
import { dissolvedProblem, dissolvedWorkspaces } from './dissolved.js'
import { importProblems } from './imports.js'
import { configIdProblems, domainProblems, strayProblems } from './leftovers.js'
import { outdatedReferences } from './paths.js'
import { staleEdgeProblem, staleEdges } from './stale-edges.js'
import { treeProblems } from './standing.js'

/** All that is wrong with the config and the map, errors first. */
export async function checkMap(repository: Repository, indexed: Indexed, authored: AuthoredMap): Promise<Problem[]> {
  const { snapshot, index } = indexed
  const atlas = await Atlas.open(repository, snapshot, authored)
  const outdated = await withMoves(atlas, snapshot, outdatedReferences(authored, atlas, snapshot.listing))
  const problems = [
    ...repository.problems,
    ...authored.problems,
    ...treeProblems(atlas, authored, outdated, markersIn(index, repository.config)),
  ]
  if (!authored.isWellFormed) return inOrder(problems)
  const crossings = await crossingsOf(atlas, indexed)
  return inOrder([
    ...problems,
    // Until the paths are right, edges for tests cannot be told from the others, nor a place from a wrong one.
    ...(outdated.some(({ kind }) => kind === 'workspace')
      ? []
      : [...cycleProblems(atlas, authored), ...strayProblems(atlas, authored, snapshot.listing)]),
    ...importProblems(atlas, crossings),
    // A manifest that cannot be read seems to have no dependencies.
    ...(atlas.layout.problems.some(isError) ? [] : staleEdges(atlas, crossings)).map((edge) =>
      staleEdgeProblem(authored, edge),
    ),
    ...(await dissolvedWorkspaces(atlas, snapshot)).map((workspace) => dissolvedProblem(authored, workspace)),
    ...domainProblems(authored),
    ...configIdProblems(repository.configFile, authored),
  ])
}
