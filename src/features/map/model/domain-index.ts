import { pathMatcher } from '../../../repo/files/path-matcher.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { holds, innermost, parentOf, ROOT, spellingsOf } from '../../../util/paths.js'
import type { Domain } from '../format/types.js'

/** Which domain each path belongs to. */
export class DomainIndex {
  private constructor(
    /** The folders and files that each boundary stands for; none for one that is missing. */
    private readonly places: ReadonlyMap<string, readonly string[]>,
    private readonly owners: ReadonlyMap<string, Domain>,
  ) {}

  static async of(domains: readonly Domain[], snapshot: Snapshot): Promise<DomainIndex> {
    const places = new Map<string, string[]>()
    for (const { boundaries } of domains)
      for (const boundary of boundaries) places.set(boundary, await placesOf(boundary, snapshot))
    const claims = domains.flatMap((domain) =>
      domain.boundaries.flatMap((boundary) =>
        places.get(boundary)!.map((path) => ({ domain, path, isExact: path === boundary })),
      ),
    )
    // The last to be set wins: a path over a glob, then the earlier domain.
    const ranked = claims.reverse().sort((a, b) => Number(a.isExact) - Number(b.isExact))
    return new DomainIndex(places, new Map(ranked.map(({ path, domain }) => [path, domain])))
  }

  domainOf(path: string): Domain | undefined {
    return innermost(this.owners, path)
  }

  placesOf(boundary: string): readonly string[] {
    return this.places.get(boundary) ?? []
  }

  /** Whether a boundary of the domain holds the path, even if an inner domain owns it. The root, which holds all, does not count. */
  encloses({ boundaries }: Domain, path: string): boolean {
    return boundaries.some(
      (boundary) => boundary !== ROOT && this.placesOf(boundary).some((place) => holds(place, path)),
    )
  }

  /** Whether the domain has any part of the folder. */
  touches(domain: Domain, folder: string): boolean {
    const liesInside = (boundary: string): boolean => this.placesOf(boundary).some((place) => holds(folder, place))
    return this.domainOf(folder) === domain || this.encloses(domain, folder) || domain.boundaries.some(liesInside)
  }
}

async function placesOf(boundary: string, { root, listing }: Snapshot): Promise<string[]> {
  const named = spellingsOf(boundary).find((path) => listing.has(path))
  if (named !== undefined) return [named]
  if (!/[*?{[]/.test(boundary)) return []
  const matches = await pathMatcher(root, [boundary])
  return [...listing.folders, ...listing.files.keys()]
    .filter((path) => matches(path) && !matches(parentOf(path)))
    .sort()
}
