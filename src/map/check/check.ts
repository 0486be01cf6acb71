import type { Repository } from '../../config/repository.js'
import type { Indexed } from '../../indexing/with-index.js'
import { inOrder, isError, type Problem } from '../../receipt/problems.js'
import { Atlas } from '../atlas.js'
import type { AuthoredMap } from '../authored.js'
import { markersIn } from '../markers.js'
import { movesOf } from '../moves.js'
import { crossingsOf } from './crossings.js'
import { cycleProblems } from './cycles.js'
import { dissolvedProblem, dissolvedWorkspaces } from './dissolved.js'
import { importProblems } from './imports.js'
import { configIdProblems, domainProblems } from './leftovers.js'
import { missingReferences } from './paths.js'
import { staleEdgeProblem, staleEdges } from './stale-edges.js'
import { treeProblems } from './standing.js'

/** All that is wrong with the config and the map, errors first. */
export async function checkMap(repository: Repository, indexed: Indexed, authored: AuthoredMap): Promise<Problem[]> {
  const { snapshot, index } = indexed
  const atlas = await Atlas.open(repository, snapshot, authored)
  const moves = await movesOf(atlas, snapshot, missingReferences(authored, atlas.territory, snapshot.listing))
  const problems = [
    ...repository.configFile.problems,
    ...authored.problems,
    ...treeProblems(atlas, authored, snapshot.listing, markersIn(index, repository.config), moves),
  ]
  if (!authored.isWellFormed) return inOrder(problems)
  const crossings = await crossingsOf(atlas, indexed)
  return inOrder([
    ...problems,
    ...cycleProblems(atlas, authored),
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
