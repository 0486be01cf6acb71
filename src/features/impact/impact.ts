import { Link, Tier } from '../../languages/shared/links.js'
import { byText } from '../../util/paths.js'
import { flowchart, MOST_EDGES, type Box } from '../map/model/mermaid.js'
import { usedBy, type ChangeAnalysis } from './analysis.js'
import type { ChangeContext } from './change-context.js'
import type { ImpactData, ImpactFile } from './data.js'
import { partKeyOf, partNameOf, type Affected, type PartGraph } from './parts.js'

const MOST_USES = 5

/** A companion is in at least this share of a changed file's commits. */
const LEAST_SHARE = 0.3

/** The users of the changed symbols first, then the nearest by the surest kind of link. */
export function affectedFiles(
  { links, roleOf }: ChangeContext,
  analysis: ChangeAnalysis,
  mostDepth = Infinity,
): ImpactFile[] {
  const { depths, vias, weakest, files } = analysis.reach
  const tierOf = (node: number): number => Number(weakest[node]! > Tier.written) + Number(weakest[node]! > Tier.implied)
  return files
    .filter((node) => depths[node]! > 0 && depths[node]! <= mostDepth && weakest[node]! <= Link.guess)
    .map((node) => {
      const used = usedBy(analysis, node)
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

export function companionsOf({ cochange, snapshot }: ChangeContext, { counted, passedOver }: ChangeAnalysis): string[] {
  const changed = new Set([...counted, ...passedOver.map(({ path }) => path)])
  const habits = counted
    .flatMap((path) => cochange.habitsOf(path, LEAST_SHARE))
    .filter(([path]) => !changed.has(path) && snapshot.listing.files.has(path))
    .sort(([a, first], [b, second]) => second.share - first.share || byText(a, b))
  return [...new Set(habits.map(([path]) => path))]
}

const LONGEST_PATH = 70

/** The end of a path says most about it. */
export function pathLabel(path: string): string {
  return path.length > LONGEST_PATH ? `…${path.slice(-LONGEST_PATH).toWellFormed()}` : path
}

/** What the receipt lists, with an arrow from each cause to what it affects. */
export function impactDiagram(data: ImpactData, affected: Affected, parts: PartGraph): string {
  const passed = new Set(data.passedOver.map(({ path }) => path))
  const changed = data.changed.filter((path) => !passed.has(path))
  const boxes: Box[] = [
    ...changed.map((path) => ({
      id: path,
      label: [pathLabel(path), data.deleted.includes(path) ? 'deleted' : 'changed'],
    })),
    ...data.affected.map((part) => ({
      id: partKeyOf(part),
      label: [partNameOf(part), part.domain === null || part.domain === partNameOf(part) ? '' : part.domain],
    })),
    ...data.files.map(({ path, uses = [] }) => ({ id: path, label: [pathLabel(path), uses.join(', ')] })),
  ].slice(0, MOST_EDGES)
  const drawn = new Set(boxes.map(({ id }) => id))
  const edges: [string, string][] = [
    ...changed.map((path): [string, string] => [path, partKeyOf(parts.of(path))]),
    ...[...affected].flatMap(([key, { through }]): [string, string][] => (through ? [[partKeyOf(through), key]] : [])),
    ...data.files.map(({ path, via }): [string, string] => [via, path]),
  ]
  return flowchart(
    boxes,
    edges.filter((ends) => ends.every((id) => drawn.has(id))),
  )
}
