import { warningAt, type Problem } from '../../receipt/problems.js'
import { childOf } from '../../repo/folders.js'
import { lastCommitOf } from '../../repo/past.js'
import { remembered } from '../../repo/remembered.js'
import type { Snapshot } from '../../repo/snapshot.js'
import { MANIFEST_NAMES } from '../../workspaces/manifest-names.js'
import type { Atlas } from '../atlas.js'
import type { AuthoredMap } from '../authored.js'
import type { MapWorkspace } from '../types.js'

/** The workspaces whose folder stays but whose manifest was removed. One that never had any is the author's word. */
export async function dissolvedWorkspaces(atlas: Atlas, snapshot: Snapshot): Promise<MapWorkspace[]> {
  const { listing, workTree } = snapshot
  const manifestsIn = (folder: string): string[] =>
    Object.values(MANIFEST_NAMES).flatMap((names) => names.map((name) => childOf(folder, name)))
  const bare = atlas.workspaces.filter(
    ({ path }) => !atlas.manifestsAt(path) && listing.has(path) && !manifestsIn(path).some((file) => listing.has(file)),
  )
  if (!workTree?.head || bare.length === 0) return []
  // To find that a file never existed, git reads the whole history.
  const hadOne = await remembered(snapshot, 'dissolved', JSON.stringify([workTree.head, bare]), async () => {
    const answers: boolean[] = []
    for (const { path } of bare) answers.push((await lastCommitOf(workTree, ...manifestsIn(path))) !== undefined)
    return answers
  })
  return bare.filter((_, at) => hadOne[at])
}

export function dissolvedProblem({ map, placeOf }: AuthoredMap, workspace: MapWorkspace): Problem {
  const message = `The workspace ${workspace.id} has no manifest any more in ${workspace.path}.`
  const fix = 'Run `map sync` to remove it, or list the folder in workspace.nativeBoundaries.'
  return warningAt('missing_workspace', placeOf(['workspaces', map.workspaces!.indexOf(workspace)]), message, fix)
}
