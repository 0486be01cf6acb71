import type { Atlas } from '../map/atlas.js'
import { memoised } from '../repo/memoised.js'
import { dependenciesOf } from '../workspaces/layout.js'

/** A place in the map, by ids. A workspace may hold several domains, and a domain several workspaces. */
export interface Part {
  workspace: string | null
  domain: string | null
}

export interface AffectedPart extends Part {
  reason: string
}

/** `through` is the part that it depends on, where that is why. */
export type Affected = Map<string, AffectedPart & { through?: Part }>

export const keyOf = ({ workspace, domain }: Part): string => `${workspace ?? ''}\0${domain ?? ''}`

export const nameOf = ({ workspace, domain }: Part): string => workspace ?? domain ?? 'the repository'

export function distinct(parts: readonly Part[]): Part[] {
  return [...new Map(parts.map((part) => [keyOf(part), part])).values()]
}

/** The map, as what depends on what. */
export class Parts {
  /** By a workspace's id, those that need it, by the map or by their manifests. */
  private readonly needers = new Map<string, Set<string>>()
  /** By a domain's id, those that the map says depend on it. */
  private readonly dependentDomains = new Map<string, Set<string>>()
  private known: Part[] | undefined

  constructor(readonly atlas: Atlas) {
    for (const { id, dependsOn = [] } of atlas.domains)
      for (const needed of dependsOn)
        this.dependentDomains.set(needed, (this.dependentDomains.get(needed) ?? new Set<string>()).add(id))
    for (const { id, dependsOn } of atlas.workspaces)
      for (const needed of [...dependsOn, ...this.manifestNeedsOf(id)])
        this.needers.set(needed, (this.needers.get(needed) ?? new Set<string>()).add(id))
  }

  readonly of = memoised((path): Part => {
    const workspace = this.atlas.workspaceOf(path)
    return {
      workspace: workspace?.id ?? null,
      domain: this.atlas.territory.domainOf(path)?.id ?? workspace?.domain ?? null,
    }
  })

  get all(): Part[] {
    return (this.known ??= this.atlas.domains.flatMap(({ id }) => this.inDomain(id)))
  }

  /** Whether the map or a manifest says what the part depends on. */
  statesEdges({ workspace, domain }: Part): boolean {
    return workspace !== null || this.atlas.domainNamed(domain ?? '')?.dependsOn !== undefined
  }

  manifestNeedsOf(workspace: string): string[] {
    const found = this.atlas.manifestsAt(this.atlas.workspaceNamed(workspace)!.path)
    return found ? dependenciesOf(found).flatMap(({ path }) => this.atlas.workspaceAt(path)?.id ?? []) : []
  }

  /** The given parts, and then all that depend on them, the nearest first. */
  withDependents(starts: readonly AffectedPart[]): Affected {
    const affected: Affected = new Map()
    for (const part of starts) if (!affected.has(keyOf(part))) affected.set(keyOf(part), part)
    const passed = new Set<string>()
    for (const { workspace, domain } of affected.values())
      for (const [part, needed] of this.dependentsOf({ workspace, domain }, passed))
        if (!affected.has(keyOf(part)))
          affected.set(keyOf(part), { ...part, reason: `depends on ${needed}`, through: { workspace, domain } })
    return affected
  }

  /** Each with the name that it needs. Those of a domain in `passed` are left out, and this part's domain is added to it. */
  dependentsOf({ workspace, domain }: Part, passed = new Set<string>()): [Part, string][] {
    const needers = [...(this.needers.get(workspace ?? '') ?? [])]
    const domains = domain === null || passed.has(domain) ? [] : [...(this.dependentDomains.get(domain) ?? [])]
    if (domain !== null) passed.add(domain)
    return [
      ...needers.map((id): [Part, string] => [
        { workspace: id, domain: this.atlas.workspaceNamed(id)!.domain },
        workspace!,
      ]),
      ...domains.flatMap(this.inDomain).map((part): [Part, string] => [part, domain!]),
    ]
  }

  private readonly inDomain = memoised((id): Part[] => {
    const domain = this.atlas.domainNamed(id)!
    const own = this.atlas.workspacesIn(domain).map((workspace) => ({ workspace: workspace.id, domain: id }))
    const [place] = domain.boundaries.flatMap((boundary) => this.atlas.territory.placesOf(boundary))
    return own.length > 0 ? own : [{ workspace: place === undefined ? null : this.of(place).workspace, domain: id }]
  })
}
