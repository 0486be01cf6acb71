import type { Domain, MapWorkspace, RepoMap } from '../format/types.js'

/** Entries as the map's file holds them: without what is empty and optional. */
export function writtenMap({ domains, workspaces, acceptedCycles }: Required<RepoMap>): object {
  return {
    version: 1,
    domains: domains.map((domain) => writtenDomain(domain)),
    workspaces: workspaces.map(writtenWorkspace),
    ...(acceptedCycles.length > 0 && { acceptedCycles }),
  }
}

export function writtenDomain({ id, description, boundaries, landmarks }: Domain, inOlderForm = false): object {
  return {
    id,
    description,
    ...(inOlderForm ? { boundary: boundaries[0] } : { boundaries }),
    landmarks: landmarks.map(({ path }) => path),
  }
}

export function writtenWorkspace({ id, path, domain, dependsOn }: MapWorkspace): object {
  return { id, path, domain, ...(dependsOn.length > 0 && { dependsOn }) }
}
