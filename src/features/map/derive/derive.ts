import { dependenciesOf, type Layout } from '../../../code/workspaces/layout.js'
import type { Files } from '../../../repo/files/cached.js'
import { groupedBy } from '../../../util/collections.js'
import { baseNameOf, byText, innermost, ROOT } from '../../../util/paths.js'
import { uniqueIds } from '../../../util/unique-ids.js'
import type { Domain, RepoMap } from '../format/types.js'
import { descriptionOf, domainFolderOf, entryPointsOf, isSource, type DomainFolder } from './describe.js'
import { domainFolders, isNamedLike, otherFolders } from './parts.js'

/** A map from the manifests and the folders. `paths` are sorted. */
export function deriveMap(files: Files, paths: readonly string[], layout: Layout): Required<RepoMap> {
  const sources = paths.filter(isSource)
  const workspaces = new Map(layout.workspaces.map((workspace) => [workspace.path, workspace]))
  const homes = domainFolders([...workspaces.keys()].filter((path) => path !== ROOT))
  const others = otherFolders(paths, sources, [...homes.values()])
  // The folder that a package is named after is that package's domain, together with the root.
  const namesake = workspaces.has(ROOT) ? others.find((folder) => isNamedLike(folder, layout.name)) : undefined
  const hasRoot =
    workspaces.has(ROOT) || sources.some((path) => !path.includes('/')) || homes.size + others.length === 0
  const folders = [...new Set([...(hasRoot ? [ROOT] : []), ...homes.values(), ...others])]
    .filter((folder) => folder !== namesake)
    .sort(byText)

  const owners = new Map(folders.map((folder) => [folder, folder]))
  const owned = groupedBy(paths, (path) => innermost(owners, path))
  const nameOf = (folder: string): string =>
    workspaces.get(folder)?.id ?? (folder === ROOT ? layout.name : baseNameOf(folder))
  const ids = uniqueIds(folders.map((folder) => [nameOf(folder), folder]))
  const domains = folders.map((folder, at): Domain => {
    const part = domainFolderOf(folder, owned.get(folder) ?? [], workspaces.get(folder)?.packages ?? [])
    return domainOf(files, ids[at]!, part, folder === ROOT && namesake ? [namesake] : [])
  })
  return {
    domains,
    workspaces: layout.workspaces.map((workspace) => ({
      id: workspace.id,
      path: workspace.path,
      domain: ids[folders.indexOf(homes.get(workspace.path) ?? ROOT)]!,
      dependsOn: dependenciesOf(workspace)
        .map(({ path }) => workspaces.get(path)!.id)
        .sort(),
    })),
    flows: [],
    acceptedCycles: [],
  }
}

export function domainOf(files: Files, id: string, part: DomainFolder, alsoIn: readonly string[] = []): Domain {
  const entries = entryPointsOf(files, part)
  return {
    id,
    description: descriptionOf(files, part, id, entries),
    aliases: [],
    boundaries: [part.folder, ...alsoIn],
    landmarks: entries.slice(0, 1).map((path) => ({ path })),
  }
}
