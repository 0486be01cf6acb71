import { Link, type Tier } from '../../languages/shared/links.js'
import type { Links } from './links.js'

/** All that depends on some files, each by its surest way and among those by the shortest. */
export class Reach {
  /** The files and groups that were reached, in that order. */
  private readonly met: number[] = []
  /** By node: the steps to it, or -1; the file that it was reached through; and the one that the way began at. */
  readonly depths: Int32Array
  readonly vias: Int32Array
  readonly origins: Int32Array
  /** By node: the kind of the last step, and the least sure kind on the way. */
  readonly kinds: Uint8Array
  readonly weakest: Uint8Array

  /** Nothing spreads from the `closed` nodes but the steps that are given. */
  constructor(
    private readonly links: Links,
    private readonly closed: ReadonlySet<number> = new Set(),
  ) {
    const { nodeCount } = links
    this.depths = new Int32Array(nodeCount).fill(-1)
    this.vias = new Int32Array(nodeCount)
    this.origins = new Int32Array(nodeCount)
    this.kinds = new Uint8Array(nodeCount)
    this.weakest = new Uint8Array(nodeCount)
  }

  /** Follows each tier to its end before the next. `users` are one step from an origin, whatever passes it on to them. */
  static from(
    links: Links,
    origins: Iterable<number>,
    tiers: readonly Tier[],
    users: Iterable<[user: number, origin: number]> = [],
    closed?: ReadonlySet<number>,
  ): Reach {
    const reach = new Reach(links, closed)
    for (const node of origins) reach.start(node)
    for (const [user, origin] of users) reach.step(origin, user, Link.import)
    for (const tier of tiers) reach.spread(tier)
    return reach
  }

  has(node: number): boolean {
    return this.depths[node]! >= 0
  }

  /** The nodes of the files that were reached, without the groups. */
  get files(): number[] {
    return this.met.filter((node) => node < this.links.paths.length)
  }

  /** Adds a file that is one step from another which was reached, unless it was reached too. */
  step(from: number, node: number, kind: Link): void {
    if (this.has(node)) return
    this.depths[node] = this.depths[from]! + 1
    this.vias[node] = from
    this.origins[node] = this.origins[from]!
    this.kinds[node] = kind
    this.weakest[node] = Math.max(this.weakest[from]!, kind)
    this.met.push(node)
  }

  private start(node: number): void {
    if (this.has(node)) return
    this.depths[node] = 0
    this.vias[node] = this.origins[node] = node
    this.met.push(node)
  }

  private spread(last: Tier): void {
    const { starts, dependents, kinds } = this.links.columns
    const { depths, vias, origins, weakest } = this
    const fileCount = this.links.paths.length
    // A group joins the level of its member, while that level is still being walked.
    const levels: (number[] | undefined)[] = []
    for (const node of this.met) if (!this.closed.has(node)) (levels[depths[node]!] ??= []).push(node)
    for (const level of levels) {
      for (const target of level ?? []) {
        for (let at = starts[target]!; at < starts[target + 1]!; at++) {
          const node = dependents[at]!
          const kind = kinds[at]!
          if (kind > last || depths[node]! >= 0) continue
          depths[node] = depths[target]! + Number(kind !== Link.member)
          vias[node] = target < fileCount ? target : vias[target]!
          origins[node] = origins[target]!
          weakest[node] = Math.max(weakest[target]!, kind)
          this.kinds[node] = kind
          this.met.push(node)
          ;(levels[depths[node]] ??= []).push(node)
        }
      }
    }
  }
}
