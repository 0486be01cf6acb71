import { errorAt, type Problem } from '../../receipt/problems.js'
import { ROOT } from '../../repo/folders.js'
import { dependenciesOf } from '../../workspaces/layout.js'
import type { Dependency, Workspace } from '../../workspaces/types.js'
import type { Atlas } from '../atlas.js'

/** A manifest's dependency that the map lacks, between the ids of two workspaces or of two domains. */
export interface MissingEdge {
  list: 'workspaces' | 'domains'
  from: string
  to: string
  dependency: Dependency
}

/** The root is no news to any map. In a map without a list of workspaces, a boundary stands for those in it. */
export function unmappedWorkspaces(atlas: Atlas): Workspace[] {
  const isMapped = (path: string): boolean => atlas.workspaceAt(path) !== undefined
  return atlas.layout.workspaces.filter(({ path }) => path !== ROOT && !isMapped(path))
}

export function missingEdges(atlas: Atlas): MissingEdge[] {
  const edges = atlas.layout.workspaces.flatMap((workspace) => {
    const from = atlas.workspaceAt(workspace.path)
    if (!from) return []
    const ofDomain = atlas.domainNamed(from.domain)?.dependsOn ?? []
    return dependenciesOf(workspace).flatMap((dependency): MissingEdge[] => {
      const to = atlas.workspaceAt(dependency.path)
      if (!to || ofDomain.includes(to.domain)) return []
      if (atlas.map.workspaces)
        return from.dependsOn.includes(to.id) ? [] : [{ list: 'workspaces', from: from.id, to: to.id, dependency }]
      return from.domain === to.domain ? [] : [{ list: 'domains', from: from.domain, to: to.domain, dependency }]
    })
  })
  return [...new Map(edges.map((edge) => [`${edge.from}\0${edge.to}`, edge])).values()]
}

export function manifestProblems(atlas: Atlas, mapFile: string): Problem[] {
  return [
    ...atlas.layout.problems,
    ...unmappedWorkspaces(atlas).map(({ id, path, packages }) => {
      const place = { file: packages[0]?.file ?? mapFile, line: 1 }
      return errorAt('unmapped_workspace', place, `The map lacks the workspace ${id} in ${path}.`, 'Run `map sync`.')
    }),
    ...missingEdges(atlas).map(({ from, to, dependency }) =>
      errorAt(
        'unmapped_dependency',
        dependency,
        `The map lacks the dependency of ${from} on ${to}.`,
        'Run `map sync` if it is wanted.',
      ),
    ),
  ]
}
