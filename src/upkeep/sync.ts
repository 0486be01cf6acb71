import type { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import { withIndex } from '../indexing/with-index.js'
import { readMap, requireMap, requireSound } from '../map/authored.js'
import { checkMap } from '../map/check/check.js'
import { RepoContextError } from '../receipt/errors.js'
import { InvalidError, isError, type Problem } from '../receipt/problems.js'
import { writeFiles } from '../repo/write-files.js'
import { layoutOf } from '../workspaces/layout.js'
import { addWorkspaces, matchEdges } from './add-new.js'
import { applySteps, type Change } from './draft.js'
import { followMoves, keepMovedInDomain } from './follow-moves.js'
import { mapTargetOf } from './map-target.js'
import { removeDissolved, removeEmptiedDomains, removeGonePaths } from './remove-gone.js'

export interface MapSyncData {
  /** The map's file. */
  path: string
  changes: Change[]
  /** False with `--dry-run`, and when there is no change. */
  written: boolean
  /** What `map check` still finds after the changes. */
  problems: Problem[]
}

const STEPS = [
  followMoves,
  keepMovedInDomain,
  removeGonePaths,
  removeDissolved,
  addWorkspaces,
  removeEmptiedDomains,
  matchEdges,
]

export async function syncMap(
  repository: Repository,
  { dryRun, initCommand, onProgress }: { dryRun: boolean; initCommand: string; onProgress: Progress | undefined },
): Promise<MapSyncData> {
  const authored = requireMap(repository, initCommand)
  // Of a key that is given twice, the wrong one could be edited.
  const problems = authored.problems.map((problem): Problem =>
    problem.code === 'schema' ? { ...problem, severity: 'error' } : problem,
  )
  requireSound({ ...authored, problems })
  return withIndex(
    repository.look(),
    async (indexed) => {
      const unreadable = (await layoutOf(indexed.snapshot, repository.config)).problems.filter(isError)
      if (unreadable.length > 0)
        throw new InvalidError('invalid_map', unreadable, 'The map is left as it is until every manifest can be read.')
      const { synced, changes } = await applySteps(STEPS, repository, indexed, authored)
      const remaining = await checkMap(repository, indexed, synced)
      const written = !dryRun && changes.length > 0
      if (written && readMap(repository)?.text !== authored.text)
        throw new RepoContextError(
          'write_failed',
          `${authored.file} was edited meanwhile, and is left as it is.`,
          'Run `map sync` again.',
        )
      if (written) writeFiles(new Map([[mapTargetOf(repository), synced.text]]))
      return { path: authored.file, changes, written, problems: remaining }
    },
    onProgress,
  )
}
