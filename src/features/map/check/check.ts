import type { IndexedTree } from '../../../code/indexed-tree.js'
import { inOrder, isError, type Problem } from '../../../output/problems.js'
import type { Repository } from '../../../repo/repository.js'
import type { AuthoredMap } from '../format/authored.js'
import { markersIn } from '../model/markers.js'
import { ResolvedMap } from '../model/resolved-map.js'
import { crossingsOf } from './crossings.js'
import { cycleProblems } from './cycles.js'
import { dissolvedProblem, dissolvedWorkspaces } from './dissolved.js'
import { importProblems } from './imports.js'
import { configIdProblems, domainProblems, strayProblems } from './leftovers.js'
import { withMoves } from './moves.js'
import { outdatedReferences } from './paths.js'
import { staleEdgeProblem, staleEdges } from './stale-edges.js'
import { treeProblems } from './state.js'

/** All that is wrong with the config and the map, errors first. */
export async function checkMap(
  repository: Repository,
  indexed: IndexedTree,
  authored: AuthoredMap,
): Promise<Problem[]> {
  const { snapshot, index } = indexed
  const resolvedMap = await ResolvedMap.open(snapshot, await indexed.layout(), authored)
  const outdated = await withMoves(resolvedMap, snapshot, outdatedReferences(authored, resolvedMap, snapshot.listing))
  const problems = [
    ...repository.problems,
    ...authored.problems,
    ...treeProblems(resolvedMap, authored, outdated, markersIn(index, repository.config)),
  ]
  if (!authored.isWellFormed) return inOrder(problems)
  const crossings = await crossingsOf(resolvedMap, indexed)
  return inOrder([
    ...problems,
    // Until the paths are right, edges for tests cannot be told from the others, nor a place from a wrong one.
    ...(outdated.some(({ kind }) => kind === 'workspace')
      ? []
      : [...cycleProblems(resolvedMap, authored), ...strayProblems(resolvedMap, authored, snapshot.listing)]),
    ...importProblems(resolvedMap, crossings),
    // A manifest that cannot be read seems to have no dependencies.
    ...(resolvedMap.layout.problems.some(isError) ? [] : staleEdges(resolvedMap, crossings)).map((edge) =>
      staleEdgeProblem(authored, edge),
    ),
    ...(await dissolvedWorkspaces(resolvedMap, snapshot)).map((workspace) => dissolvedProblem(authored, workspace)),
    ...domainProblems(authored),
    ...configIdProblems(repository.configFile, authored),
  ])
}
