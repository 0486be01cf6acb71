import { isManifest, READ_MANIFESTS } from '../../../code/files/file-kinds.js'
import type { Problem } from '../../../output/problems.js'
import { warningAt } from '../../../repo/config/problems.js'
import { cached } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { everHeld } from '../../../repo/git/past.js'
import { parentOf } from '../../../util/paths.js'
import type { AuthoredMap } from '../format/authored.js'
import type { MapWorkspace } from '../format/types.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** The workspaces whose folder stays but whose manifest was removed. One that never had any is the author's word. */
export async function dissolvedWorkspaces(resolvedMap: ResolvedMap, snapshot: Snapshot): Promise<MapWorkspace[]> {
  const { listing, workTree } = snapshot
  const hasManifest = (folder: string): boolean =>
    [...listing.files.keys(), ...listing.leftOut.keys()].some((file) => parentOf(file) === folder && isManifest(file))
  const bare = resolvedMap.workspaces.filter(
    ({ path }) => !resolvedMap.manifestsAt(path) && listing.has(path) && !hasManifest(path),
  )
  if (!workTree?.head || bare.length === 0) return []
  // To find that a file never existed, git reads the whole history.
  const hadOne = await cached(snapshot, 'dissolved', JSON.stringify([workTree.head, bare]), async () => {
    const answers: boolean[] = []
    for (const { path } of bare) answers.push(await everHeld(workTree, path, READ_MANIFESTS))
    return answers
  })
  return bare.filter((_, at) => hadOne[at])
}

export function dissolvedProblem({ map, placeOf }: AuthoredMap, workspace: MapWorkspace): Problem {
  const message = `The workspace ${workspace.id} has no manifest any more in ${workspace.path}.`
  const fix = 'Run `map sync` to remove it, or list the folder in workspace.nativeBoundaries.'
  return warningAt('missing_workspace', placeOf(['workspaces', map.workspaces!.indexOf(workspace)]), message, fix)
}
