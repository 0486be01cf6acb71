import { Link, Tier } from '../graph/links/kinds.js'
import { byText } from '../repo/folders.js'
import type { ImpactFile } from './data.js'
import type { Setting } from './setting.js'
import { usedBy, type Study } from './study.js'

const MOST_USES = 5

/** A companion is in at least this share of a changed file's commits. */
const LEAST_SHARE = 0.3

/** The users of the changed symbols first, then the nearest by the surest kind of link. */
export function affectedFiles({ links, roleOf }: Setting, study: Study, mostDepth = Infinity): ImpactFile[] {
  const { depths, vias, weakest, files } = study.reach
  const tierOf = (node: number): number => Number(weakest[node]! > Tier.written) + Number(weakest[node]! > Tier.implied)
  return files
    .filter((node) => depths[node]! > 0 && depths[node]! <= mostDepth && weakest[node]! <= Link.guess)
    .map((node) => {
      const used = usedBy(study, node)
      return { node, used, rank: used ? -1 : tierOf(node), isSource: Number(roleOf(links.paths[node]!) === 'source') }
    })
    .sort(
      (a, b) =>
        a.rank - b.rank ||
        (a.used ? b.isSource - a.isSource : 0) ||
        depths[a.node]! - depths[b.node]! ||
        b.isSource - a.isSource ||
        a.node - b.node,
    )
    .map(({ node, used }) => ({
      path: links.paths[node]!,
      depth: depths[node]!,
      via: links.paths[vias[node]!]!,
      ...(used && { uses: used.symbols.slice(0, MOST_USES) }),
      ...(weakest[node]! > Tier.implied && { unsure: true as const }),
    }))
}

export function companionsOf({ cochange, snapshot }: Setting, { counted, passedOver }: Study): string[] {
  const changed = new Set([...counted, ...passedOver.map(({ path }) => path)])
  const habits = counted
    .flatMap((path) => cochange.habitsOf(path, LEAST_SHARE))
    .filter(([path]) => !changed.has(path) && snapshot.listing.files.has(path))
    .sort(([a, first], [b, second]) => second.share - first.share || byText(a, b))
  return [...new Set(habits.map(([path]) => path))]
}
