import { dependenciesOf } from '../../code/workspaces/layout.js'
import { memoised } from '../../util/collections.js'
import type { ResolvedMap } from '../map/model/resolved-map.js'

/** A place in the map, by ids. A workspace may hold several domains, and a domain several workspaces. */
export interface MapPart {
  workspace: string | null
  domain: string | null
}

export interface AffectedPart extends MapPart {
  reason: string
}

/** `through` is the part that it depends on, where that is why. */
export type Affected = Map<string, AffectedPart & { through?: MapPart }>

export const partKeyOf = ({ workspace, domain }: MapPart): string => `${workspace ?? ''}\0${domain ?? ''}`

export const partNameOf = ({ workspace, domain }: MapPart): string => workspace ?? domain ?? 'the repository'

export function distinct(parts: readonly MapPart[]): MapPart[] {
  return [...new Map(parts.map((part) => [partKeyOf(part), part])).values()]
}

/** The map, as what depends on what. */
export class PartGraph {
  /** By a workspace's id, those that need it, by the map or by their manifests. */
  private readonly needers = new Map<string, Set<string>>()
  /** By a domain's id, those that the map says depend on it. */
  private readonly dependentDomains = new Map<string, Set<string>>()
  private known: MapPart[] | undefined

  constructor(readonly resolvedMap: ResolvedMap) {
    for (const { id, dependsOn = [] } of resolvedMap.domains)
      for (const needed of dependsOn)
        this.dependentDomains.set(needed, (this.dependentDomains.get(needed) ?? new Set<string>()).add(id))
    for (const { id, dependsOn } of resolvedMap.workspaces)
      for (const needed of [...dependsOn, ...this.manifestNeedsOf(id)])
        this.needers.set(needed, (this.needers.get(needed) ?? new Set<string>()).add(id))
  }

  readonly of = memoised((path): MapPart => {
    const workspace = this.resolvedMap.workspaceOf(path)
    return {
      workspace: workspace?.id ?? null,
      domain: this.resolvedMap.domainIndex.domainOf(path)?.id ?? workspace?.domain ?? null,
    }
  })

  get all(): MapPart[] {
    return (this.known ??= this.resolvedMap.domains.flatMap(({ id }) => this.inDomain(id)))
  }

  /** Whether the map or a manifest says what the part depends on. */
  statesEdges({ workspace, domain }: MapPart): boolean {
    return workspace !== null || this.resolvedMap.domainNamed(domain ?? '')?.dependsOn !== undefined
  }

  manifestNeedsOf(workspace: string): string[] {
    const found = this.resolvedMap.manifestsAt(this.resolvedMap.workspaceNamed(workspace)!.path)
    return found ? dependenciesOf(found).flatMap(({ path }) => this.resolvedMap.workspaceAt(path)?.id ?? []) : []
  }

  /** The given parts, and then all that depend on them, the nearest first. */
  withDependents(starts: readonly AffectedPart[]): Affected {
    const affected: Affected = new Map()
    for (const part of starts) if (!affected.has(partKeyOf(part))) affected.set(partKeyOf(part), part)
    const passed = new Set<string>()
    for (const { workspace, domain } of affected.values())
      for (const [part, needed] of this.dependentsOf({ workspace, domain }, passed))
        if (!affected.has(partKeyOf(part)))
          affected.set(partKeyOf(part), { ...part, reason: `depends on ${needed}`, through: { workspace, domain } })
    return affected
  }

  /** Each with the name that it needs. Those of a domain in `passed` are left out, and this part's domain is added to it. */
  dependentsOf({ workspace, domain }: MapPart, passed = new Set<string>()): [MapPart, string][] {
    const needers = [...(this.needers.get(workspace ?? '') ?? [])]
    const domains = domain === null || passed.has(domain) ? [] : [...(this.dependentDomains.get(domain) ?? [])]
    if (domain !== null) passed.add(domain)
    return [
      ...needers.map((id): [MapPart, string] => [
        { workspace: id, domain: this.resolvedMap.workspaceNamed(id)!.domain },
        workspace!,
      ]),
      ...domains.flatMap(this.inDomain).map((part): [MapPart, string] => [part, domain!]),
    ]
  }

  private readonly inDomain = memoised((id): MapPart[] => {
    const domain = this.resolvedMap.domainNamed(id)!
    const own = this.resolvedMap.workspacesIn(domain).map((workspace) => ({ workspace: workspace.id, domain: id }))
    const [place] = domain.boundaries.flatMap((boundary) => this.resolvedMap.domainIndex.placesOf(boundary))
    return own.length > 0 ? own : [{ workspace: place === undefined ? null : this.of(place).workspace, domain: id }]
  })
}
