import { Tier } from '../../../languages/shared/links.js'
import { groupedBy } from '../../../util/collections.js'
import { parentOf, upwardFrom } from '../../../util/paths.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { distinct, partKeyOf, partNameOf, type MapPart } from '../../impact/parts.js'
import type { UnseenChange } from '../../impact/verdict.js'

const WEAKEST_LINK = Math.max(...Object.values(Tier))

/** A workspace with all of its domains, or a domain outside any workspace. */
const areaOf = ({ workspace, domain }: MapPart): string => workspace ?? `\0${domain ?? ''}`

/** Finds the tests of whole workspaces and their dependents. No file or part is walked twice, however many are asked for. */
export class Areas {
  private readonly partsIn: Map<string, MapPart[]>
  private readonly filesIn: Map<string, number[]>
  private readonly testsIn: Map<string, number[]>
  private readonly testsBelow = new Map<string, number[]>()
  /** A test that belongs to no workspace may be about any. */
  private readonly looseTests: number[]
  private readonly walked = { files: new Set<number>(), parts: new Set<string>(), domains: new Set<string>() }
  private readonly given = new Set<readonly number[]>()
  private tested: { files: Set<number>; parts: Set<string> } | undefined

  constructor(
    private readonly context: ChangeContext,
    private readonly isTestable: (part: MapPart) => boolean,
  ) {
    const { parts, links, tests } = context
    const partOf = (node: number): MapPart => parts.of(links.paths[node]!)
    this.partsIn = groupedBy(parts.all, areaOf)
    this.filesIn = groupedBy([...links.paths.keys()], (node) => areaOf(partOf(node)))
    this.testsIn = groupedBy(tests, (node) => areaOf(partOf(node)))
    this.looseTests = tests.filter((node) => !parts.statesEdges(partOf(node)))
    for (const node of tests)
      for (const folder of upwardFrom(parentOf(links.paths[node]!)))
        (this.testsBelow.get(folder) ?? this.testsBelow.set(folder, []).get(folder)!).push(node)
  }

  /**
   * As if every file of the causes' workspace had changed. It gives only the tests and parts that no earlier call did.
   * Undefined when nothing would test the change.
   */
  widen(causes: readonly UnseenChange[]): { to: string; tests: number[]; parts: MapPart[] } | undefined {
    const { parts, roleOf, isTest } = this.context
    const home = parts.of(causes[0]!.path)
    const inside = distinct([home, ...(this.partsIn.get(areaOf(home)) ?? [])])
    const own = this.filesIn.get(areaOf(home)) ?? []
    // Nothing outside depends on what only tests use.
    const spreads = !causes.every(({ path }) => ['test', 'fixture'].includes(roleOf(path)))
    // A config also governs the workspaces that lie below its own.
    const governed = causes.filter(({ isCode }) => !isCode).map(({ path }) => this.testsBelow.get(parentOf(path)) ?? [])
    const near = [this.looseTests, ...governed]
    const isTested = near.some(({ length }) => length > 0) || inside.some((part) => this.hasTests(part))
    if (!isTested && !(spreads && this.leadsToTests(inside, own))) return undefined

    const { walked, given } = this
    const dependents = (part: MapPart): MapPart[] =>
      parts.dependentsOf(part, walked.domains).map(([dependent]) => dependent)
    const area = spreads ? walk(inside, dependents, partKeyOf, walked.parts) : inside
    const reached = spreads ? walk(own, (node) => this.dependentsOf(node), Number, walked.files) : []
    const lists = [...near, ...area.map((part) => this.testsIn.get(areaOf(part)) ?? [])]
    const tests = lists.flatMap((list) => (given.has(list) ? [] : (given.add(list), list)))
    return { to: partNameOf(home), tests: [...tests, ...reached.filter((node) => isTest[node])], parts: area }
  }

  private hasTests(part: MapPart): boolean {
    return this.testsIn.has(areaOf(part)) || this.isTestable(part)
  }

  private leadsToTests(inside: readonly MapPart[], own: readonly number[]): boolean {
    const { parts, links, isTest } = this.context
    const dependents = (part: MapPart): MapPart[] => parts.dependentsOf(part).map(([dependent]) => dependent)
    this.tested ??= {
      files: leadingTo(
        [...links.paths.keys()],
        (node) => this.dependentsOf(node),
        Number,
        (node) => Boolean(isTest[node]),
      ),
      parts: leadingTo(parts.all, dependents, partKeyOf, (part) => this.hasTests(part)),
    }
    const { tested } = this
    return (
      own.some((node) => tested.files.has(node)) ||
      inside.flatMap(dependents).some((part) => this.hasTests(part) || tested.parts.has(partKeyOf(part)))
    )
  }

  private dependentsOf(node: number): number[] {
    const { starts, dependents, kinds } = this.context.links.columns
    const found: number[] = []
    for (let at = starts[node]!; at < starts[node + 1]!; at++)
      if (kinds[at]! <= WEAKEST_LINK) found.push(dependents[at]!)
    return found
  }
}

/** The starts and all that follows from them, but for what `walked` has. They are added to it. */
function walk<Node, Key>(
  starts: readonly Node[],
  next: (node: Node) => readonly Node[],
  key: (node: Node) => Key,
  walked: Set<Key>,
): Node[] {
  const met: Node[] = []
  const meet = (node: Node): void => {
    if (!walked.has(key(node))) met.push(node)
    walked.add(key(node))
  }
  starts.forEach(meet)
  for (const node of met) next(node).forEach(meet)
  return met
}

/** The keys of all nodes from which a goal can be reached, among the starts and what follows from them. */
function leadingTo<Node, Key>(
  starts: readonly Node[],
  next: (node: Node) => readonly Node[],
  key: (node: Node) => Key,
  isGoal: (node: Node) => boolean,
): Set<Key> {
  const all = walk(starts, next, key, new Set())
  const previous = new Map(all.map((node): [Key, Node[]] => [key(node), []]))
  for (const node of all) for (const following of next(node)) previous.get(key(following))!.push(node)
  const leading = new Set<Key>()
  walk(all.filter(isGoal), (node) => previous.get(key(node))!, key, leading)
  return leading
}
