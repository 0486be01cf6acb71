import { dependenciesOf, type Workspace } from '../../../code/workspaces/layout.js'
import type { Dependency } from '../../../languages/shared/ecosystem.js'
import type { Problem } from '../../../output/problems.js'
import { errorAt } from '../../../repo/config/problems.js'
import { ROOT } from '../../../util/paths.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** A manifest's dependency that the map lacks, between the ids of two workspaces or of two domains. */
export interface MissingEdge {
  list: 'workspaces' | 'domains'
  from: string
  to: string
  dependency: Dependency
}

/** The root is no news to any map. In a map without a list of workspaces, a boundary stands for those in it. */
export function unmappedWorkspaces(resolvedMap: ResolvedMap): Workspace[] {
  const isMapped = (path: string): boolean => resolvedMap.workspaceAt(path) !== undefined
  return resolvedMap.layout.workspaces.filter(({ path }) => path !== ROOT && !isMapped(path))
}

export function missingEdges(resolvedMap: ResolvedMap): MissingEdge[] {
  const edges = resolvedMap.layout.workspaces.flatMap((workspace) => {
    const from = resolvedMap.workspaceAt(workspace.path)
    if (!from) return []
    const ofDomain = resolvedMap.domainNamed(from.domain)?.dependsOn ?? []
    return dependenciesOf(workspace).flatMap((dependency): MissingEdge[] => {
      const to = resolvedMap.workspaceAt(dependency.path)
      if (!to || ofDomain.includes(to.domain)) return []
      if (resolvedMap.document.workspaces)
        return from.dependsOn.includes(to.id) ? [] : [{ list: 'workspaces', from: from.id, to: to.id, dependency }]
      return from.domain === to.domain ? [] : [{ list: 'domains', from: from.domain, to: to.domain, dependency }]
    })
  })
  return [...new Map(edges.map((edge) => [`${edge.from}\0${edge.to}`, edge])).values()]
}

export function manifestProblems(resolvedMap: ResolvedMap, mapFile: string): Problem[] {
  return [
    ...resolvedMap.layout.problems,
    ...unmappedWorkspaces(resolvedMap).map(({ id, path, packages }) => {
      const place = { file: packages[0]?.file ?? mapFile, line: 1 }
      return errorAt('unmapped_workspace', place, `The map lacks the workspace ${id} in ${path}.`, 'Run `map sync`.')
    }),
    ...missingEdges(resolvedMap).map(({ from, to, dependency }) =>
      errorAt(
        'unmapped_dependency',
        dependency,
        `The map lacks the dependency of ${from} on ${to}.`,
        'Run `map sync` if it is wanted.',
      ),
    ),
  ]
}
