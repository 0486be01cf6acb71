import type { Atlas } from '../atlas.js'
import { unscoped } from '../names.js'
import type { MapWorkspace } from '../types.js'

/** The workspaces whose package, known by its name, is in another folder now. Their old folder may well hold another. */
export function displacedWorkspaces(atlas: Atlas): Map<MapWorkspace, string> {
  const isNamed = (id: string, name: string): boolean => name === id || unscoped(name) === id
  const displaced = new Map<MapWorkspace, string>()
  const listed = atlas.map.workspaces ?? []
  for (const workspace of listed) {
    // A package in its folder is its own, under whatever name, unless the map has that name for another workspace.
    const found = atlas.manifestsAt(workspace.path)?.id
    if (found !== undefined && (isNamed(workspace.id, found) || !listed.some(({ id }) => isNamed(id, found)))) continue
    const [namesake, second] = atlas.layout.workspaces.filter(({ id }) => isNamed(workspace.id, id))
    if (namesake && !second) displaced.set(workspace, namesake.path)
  }
  // A folder that the map gives to a workspace which stays is taken, and the likeness of the names is chance.
  for (let size = Infinity; displaced.size < size;) {
    size = displaced.size
    for (const [workspace, to] of displaced) {
      const holder = atlas.workspaceAt(to)
      if (holder && !displaced.has(holder)) displaced.delete(workspace)
    }
  }
  return displaced
}
