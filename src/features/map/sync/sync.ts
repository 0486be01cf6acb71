import type { CodeTree } from '../../../code/tree.js'
import { RepoContextError } from '../../../output/errors.js'
import { InvalidError, isError, type Problem } from '../../../output/problems.js'
import { writeFiles } from '../../../repo/files/write-files.js'
import { checkMap } from '../check/check.js'
import { withMoves } from '../check/moves.js'
import { outdatedReferences } from '../check/paths.js'
import { readMap, requireMap, requireSound } from '../format/authored.js'
import { addWorkspaces, matchEdges } from './add-new.js'
import { mapTargetOf } from './map-target.js'
import { removeDissolved, removeEmptiedDomains, removeGonePaths } from './remove-gone.js'
import { applySteps, type MapEdit, type SyncContext } from './steps.js'

export interface MapSyncData {
  /** The map's file. */
  path: string
  changes: MapEdit[]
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
  tree: CodeTree,
  { dryRun, initCommand }: { dryRun: boolean; initCommand: string },
): Promise<MapSyncData> {
  const { repository } = tree
  const authored = requireMap(repository, initCommand)
  // Of a key that is given twice, the wrong one could be edited.
  const problems = authored.problems.map((problem): Problem =>
    problem.code === 'schema' ? { ...problem, severity: 'error' } : problem,
  )
  requireSound({ ...authored, problems })
  const indexed = await tree.indexed()
  const unreadable = (await tree.layout()).problems.filter(isError)
  if (unreadable.length > 0)
    throw new InvalidError('invalid_map', unreadable, 'The map is left as it is until every manifest can be read.')
  const { synced, changes } = await applySteps(STEPS, indexed, authored)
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
}

async function followMoves({
  authored,
  resolvedMap,
  indexed: { snapshot },
  editor,
  changes,
}: SyncContext): Promise<void> {
  const outdated = await withMoves(resolvedMap, snapshot, outdatedReferences(authored, resolvedMap, snapshot.listing))
  for (const { kind, owner, path, at, movedTo: to } of outdated) {
    if (to === undefined) continue
    editor.set(at, to)
    changes.push({ action: 'move', kind, id: owner, from: path, to })
  }
}

/** A workspace that has moved out of its domain's boundaries takes the domain along. */
function keepMovedInDomain({ resolvedMap, editor, changes }: SyncContext): void {
  for (const { id } of changes.filter(({ action, kind }) => action === 'move' && kind === 'workspace')) {
    const { path, domain: owner } = resolvedMap.workspaceNamed(id)!
    const domain = resolvedMap.domainNamed(owner)!
    if (resolvedMap.domainIndex.touches(domain, path)) continue
    editor.append(['domains', resolvedMap.domains.indexOf(domain), 'boundaries'], path)
    changes.push({ action: 'add', kind: 'boundary', id: owner, to: path })
  }
}
