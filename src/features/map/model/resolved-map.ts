import { dependenciesOf, type Layout, type Workspace } from '../../../code/workspaces/layout.js'
import { cached, treeKeyOf } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { groupedBy } from '../../../util/collections.js'
import { holds, innermost, ROOT } from '../../../util/paths.js'
import type { AuthoredMap } from '../format/authored.js'
import type { Domain, Flow, MapWorkspace, RepoMap } from '../format/types.js'
import { DomainIndex } from './domain-index.js'

/** The map, authored or derived, laid over the tree and its manifests. */
export class ResolvedMap {
  readonly domains: readonly Domain[]
  readonly flows: readonly Flow[]
  /** The map's own; where it lists none, those of the manifests. */
  readonly workspaces: readonly MapWorkspace[]
  private readonly domainsById: Map<string, Domain>
  private readonly byDomain: Map<string, MapWorkspace[]>
  private readonly byId: Map<string, MapWorkspace>
  private readonly byPath: Map<string, MapWorkspace>
  private readonly found: Map<string, Workspace>

  private constructor(
    readonly document: RepoMap,
    readonly layout: Layout,
    readonly domainIndex: DomainIndex,
    readonly authored: AuthoredMap | undefined,
  ) {
    this.domains = document.domains
    this.flows = document.flows
    this.workspaces = document.workspaces ?? impliedWorkspaces(layout, document.domains, domainIndex)
    // Of two domains with one id, the first counts.
    this.domainsById = new Map(this.domains.toReversed().map((domain) => [domain.id, domain]))
    this.byDomain = groupedBy(this.workspaces, ({ domain }) => domain)
    this.byId = new Map(this.workspaces.map((workspace) => [workspace.id, workspace]))
    this.byPath = new Map(this.workspaces.map((workspace) => [workspace.path, workspace]))
    this.found = new Map(layout.workspaces.map((workspace) => [workspace.path, workspace]))
  }

  static async open(snapshot: Snapshot, layout: Layout, authored: AuthoredMap | undefined): Promise<ResolvedMap> {
    const map = authored?.map ?? (await loadDerivedMap(snapshot, layout))
    return new ResolvedMap(map, layout, await DomainIndex.of(map.domains, snapshot), authored)
  }

  domainNamed(id: string): Domain | undefined {
    return this.domainsById.get(id)
  }

  workspaceNamed(id: string): MapWorkspace | undefined {
    return this.byId.get(id)
  }

  workspaceAt(path: string): MapWorkspace | undefined {
    return this.byPath.get(path)
  }

  workspaceOf(path: string): MapWorkspace | undefined {
    return innermost(this.byPath, path)
  }

  workspacesIn({ id }: Domain): MapWorkspace[] {
    return [...(this.byDomain.get(id) ?? [])]
  }

  /** What the manifests say of the folder. */
  manifestsAt(path: string): Workspace | undefined {
    return this.found.get(path)
  }

  /** What the manifests say of the innermost workspace that holds the path. */
  manifestsAround(path: string): Workspace | undefined {
    return innermost(this.found, path)
  }

  /** For each domain, the others that it or one of its workspaces depends on. */
  domainEdges(): Map<string, string[]> {
    const edges = new Map(this.domains.map(({ id, dependsOn }) => [id, new Set(dependsOn)]))
    for (const { domain, dependsOn } of this.workspaces)
      for (const id of dependsOn) edges.get(domain)?.add(this.byId.get(id)?.domain ?? domain)
    return new Map([...edges].map(([id, targets]) => [id, [...targets].filter((target) => target !== id)]))
  }
}

export function loadDerivedMap(snapshot: Snapshot, layout: Layout): Promise<Required<RepoMap>> {
  return cached(snapshot, 'derived', treeKeyOf(snapshot, layout), async (files) =>
    (await import('../derive/derive.js')).deriveMap(files, [...snapshot.listing.files.keys()].sort(), layout),
  )
}

/** A workspace belongs to the domain around it, or else to the first that lies in it, as one for `api/src` does. */
function impliedWorkspaces(
  { workspaces }: Layout,
  domains: readonly Domain[],
  domainIndex: DomainIndex,
): MapWorkspace[] {
  const within = (path: string): Domain | undefined =>
    path === ROOT ? undefined : domains.find(({ boundaries }) => boundaries.some((boundary) => holds(path, boundary)))
  const owned = workspaces.flatMap((workspace) => {
    const domain = domainIndex.domainOf(workspace.path) ?? within(workspace.path)
    return domain ? [{ workspace, domain: domain.id }] : []
  })
  const ids = new Map(owned.map(({ workspace }) => [workspace.path, workspace.id]))
  return owned.map(({ workspace, domain }) => ({
    id: workspace.id,
    path: workspace.path,
    domain,
    dependsOn: dependenciesOf(workspace).flatMap(({ path }) => ids.get(path) ?? []),
  }))
}
