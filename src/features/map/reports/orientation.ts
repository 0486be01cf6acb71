import { shortened } from '../../../util/text.js'
import type { MapState, Overview } from '../format/types.js'
import type { ResolvedMap } from '../model/resolved-map.js'

export interface OrientDomain {
  id: string
  /** With `--summary`, only the id is given. */
  description?: string
  boundaries?: string[]
  /** How many workspaces it has, when that is more than one. */
  workspaces?: number
  /** The aliases, landmarks and dependencies are given where there is room. */
  aliases?: string[]
  landmarks?: string[]
  dependsOn?: string[]
}

export interface OrientData extends Partial<Overview> {
  name: string
  map: MapState
  domains: OrientDomain[]
  workspaces?: { id: string; path: string; domain: string }[]
  flows?: { id: string; description: string }[]
  /** The search profiles of the config. */
  profiles: string[]
  /** The names of our commands. */
  capabilities: string[]
  /** How many domains, workspaces and flows are not listed. */
  omitted: number
}

/** What to leave out, from nothing to nearly all. */
export interface OrientDetail {
  withDetails: boolean
  withWorkspaces: boolean
  descriptionLength: number
  /** The most domains, and a third as many flows. */
  most: number
}

const MOST_LISTED = 4

export function cutsOf({ domains, flows }: ResolvedMap): OrientDetail[] {
  const most = Math.max(domains.length, 3 * flows.length)
  const whole = { withDetails: true, withWorkspaces: true, descriptionLength: 400, most }
  const plain = { ...whole, withDetails: false, withWorkspaces: false }
  const brief = { ...plain, descriptionLength: 70 }
  return [
    whole,
    { ...whole, withDetails: false },
    plain,
    { ...plain, descriptionLength: 110 },
    ...Array.from({ length: most + 1 }, (_, fewer) => ({ ...brief, most: most - fewer })),
  ]
}

/** Whether a workspace is all of its domain, and so needs no entry of its own. */
export function isWholeDomain(
  { id, path }: { id: string; path: string },
  domains: readonly Pick<OrientDomain, 'id' | 'boundaries'>[],
): boolean {
  return domains.some((domain) => domain.id === id && domain.boundaries?.includes(path))
}

/** The parts of the repository, in the map's order. */
export function partsOf(
  resolvedMap: ResolvedMap,
  ranked: readonly string[],
  { withDetails, withWorkspaces, descriptionLength, most }: OrientDetail,
  isSummary: boolean,
): Pick<OrientData, 'domains' | 'workspaces' | 'flows' | 'omitted'> {
  const kept = new Set(ranked.slice(0, most))
  const domains = resolvedMap.domains.filter(({ id }) => kept.has(id))
  if (isSummary)
    return { domains: domains.map(({ id }) => ({ id })), omitted: resolvedMap.domains.length - domains.length }
  const edges = withDetails ? resolvedMap.domainEdges() : undefined
  const flows = resolvedMap.flows.slice(0, Math.ceil(most / 3))
  const workspaces = withWorkspaces ? resolvedMap.workspaces.map(({ id, path, domain }) => ({ id, path, domain })) : []
  const untold = withWorkspaces ? [] : resolvedMap.workspaces.filter((workspace) => !isWholeDomain(workspace, domains))
  const listed = (key: string, items: readonly string[] = []): object =>
    withDetails && items.length > 0 ? { [key]: items } : {}
  return {
    domains: domains.map((domain) => {
      const members = resolvedMap.workspacesIn(domain).length
      return {
        id: domain.id,
        description: shortened(domain.description, descriptionLength),
        boundaries: domain.boundaries.slice(0, withDetails ? undefined : MOST_LISTED),
        ...(members > 1 && { workspaces: members }),
        ...listed('aliases', domain.aliases),
        ...listed(
          'landmarks',
          domain.landmarks.map(({ path }) => path),
        ),
        ...listed('dependsOn', edges?.get(domain.id)),
      }
    }),
    ...(withWorkspaces && { workspaces }),
    flows: flows.map(({ id, description }) => ({ id, description: shortened(description, descriptionLength) })),
    omitted: resolvedMap.domains.length - domains.length + resolvedMap.flows.length - flows.length + untold.length,
  }
}
