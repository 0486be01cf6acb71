import { fileNameOf } from '../../../code/files/file-kinds.js'
import type { ImportGraph } from '../../../code/graph/import-graph.js'
import type { Dependent } from '../../../code/graph/links.js'
import { holdersOf } from '../../../code/index/word-holders.js'
import type { Structures } from '../../../code/structure/store.js'
import { Link } from '../../../languages/shared/links.js'
import { ALL_NAMES, type TopStatement } from '../../../syntax/structure/model.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import { baseNameOf } from '../../../util/paths.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { breaksLoading, namesLostBy, type JudgedEdit } from './edits.js'

/** Past this many parsed files, a change is followed from file to file. */
const MOST_PARSED = 400

const MENTIONS: readonly Link[] = [Link.name, Link.folder, Link.loads, Link.starts]

/** Names of a file that stand for changed code. */
interface Offer {
  node: number
  names: string[]
  /** They are those of the package around it, which only an import of the whole module gets at. */
  areOfPackage: boolean
}

/**
 * Follows a change from each top-level statement to those that use its names. A statement that runs when its file is
 * loaded passes the change on to all that depend on the file, and so does whatever cannot be read.
 */
export class SymbolSpread {
  /** The files that are affected as a whole, and the tests that use changed code. */
  private readonly whole = new Set<number>()
  private readonly users = new Set<number>()
  private readonly statements = new Set<TopStatement>()
  private readonly offered = new Set<string>()
  private readonly lost = new Set<string>()
  private readonly parsed = new Set<number>()
  private readonly offers: Offer[] = []
  /** The files whose loading runs changed code, and those of them whose dependents are yet to be looked at. */
  private readonly loading = new Set<number>()
  private readonly unfollowed: number[] = []
  private readonly edited = new Set<number>()
  private hasTypes = false

  constructor(
    private readonly context: ChangeContext,
    private readonly structures: Structures,
  ) {}

  reaches(node: number): boolean {
    return this.whole.has(node) || this.loading.has(node) || this.users.has(node)
  }

  addFile(origin: number): void {
    const { starts, dependents } = this.context.links.columns
    const waiting = [origin]
    for (const node of waiting) {
      if (this.whole.has(node)) continue
      this.whole.add(node)
      for (let at = starts[node]!; at < starts[node + 1]!; at++)
        if (!this.whole.has(dependents[at]!)) waiting.push(dependents[at]!)
    }
  }

  async addEdit(node: number, edit: JudgedEdit): Promise<void> {
    const changed = [...edit.removed, ...edit.added]
    const lost = namesLostBy(edit)
    const isGone =
      edit.rules.names?.come === 'by package' &&
      edit.removed.some(({ kind, names }) => kind !== 'import' && names.some((name) => lost.includes(name)))
    const isCompiled = edit.isChecked || edit.rules.names?.come !== 'by import'
    if (isGone || (isCompiled && breaksLoading(edit)) || changed.some(({ names }) => names.includes(ALL_NAMES))) {
      this.addFile(node)
      return
    }
    if (breaksLoading(edit)) this.addLoading(node)
    this.edited.add(node)
    this.hasTypes ||= changed.some(({ kind }) => kind === 'types')
    for (const name of lost) this.lost.add(name)
    await this.within(node, () => changed)
  }

  /** `isDone` tells when there is nothing left to rule out. */
  async spread(isDone: () => boolean): Promise<void> {
    const { links } = this.context
    const isOpen = ({ node }: Dependent): boolean => !this.whole.has(node) && !this.loading.has(node)
    for (let known = -1, next = 0; next < this.offers.length || this.unfollowed.length > 0;) {
      if (known !== this.whole.size && isDone()) return
      known = this.whole.size
      const loaded = this.unfollowed.pop()
      const offer = loaded === undefined ? this.offers[next++] : undefined
      const node = loaded ?? offer!.node
      for (const link of links.dependentsOf(node, Link.workspace)) {
        if (!isOpen(link) || (await this.passesBy(node, link))) continue
        await (offer ? this.follow(offer, link) : this.followLoading(link))
      }
    }
  }

  /** A package's entry may only load its build. An import that leads to the source too is followed from there. */
  private async passesBy(node: number, link: Dependent): Promise<boolean> {
    const { links } = this.context
    if (link.kind !== Link.import || link.importNumber < 0 || this.edited.has(node)) return false
    const graph = await this.context.importGraph()
    const isShim = this.isShim(graph)
    if (!isShim(links.paths[node]!)) return false
    const { targets } = graph.importsOf(links.paths[link.node]!)[link.importNumber]!
    return targets.some((target) => !isShim(target) && this.context.roleOf(target) === 'source')
  }

  private readonly isShim = memoised((graph: ImportGraph) =>
    memoised((path) => {
      const imports = graph.importsOf(path)
      return (
        imports.length > 0 &&
        imports.every(
          ({ specifier, targets, passesOn }) => passesOn && targets.length === 0 && specifier.startsWith('.'),
        )
      )
    }),
  )

  private addLoading(node: number): void {
    if (!this.loading.has(node)) this.unfollowed.push(node)
    this.loading.add(node)
  }

  /** A file that only names another, or takes only types from it, does not load it when it is loaded itself. */
  private async followLoading(link: Dependent): Promise<void> {
    const { links, isTest, snapshot } = this.context
    const path = links.paths[link.node]!
    const rules = isTest[link.node] ? undefined : await this.structures.rulesOf(path)
    const imported = links.importOf(link)
    if (rules?.names && !imported && MENTIONS.includes(link.kind))
      return this.within(link.node, (all) => this.mentioning(all, link))
    const time = imported && rules?.timeOf ? rules.timeOf(snapshot.reader.unmaskedText(path), imported) : 'load'
    if (time === 'load') this.addLoading(link.node)
    if (time !== undefined) return
    await this.within(link.node, (all) => {
      const here = all.filter(({ start, end }) => start <= imported!.line && imported!.line <= end)
      if (here.length === 0 || here.some(({ kind }) => kind === 'import')) this.addLoading(link.node)
      return here
    })
  }

  /** The statements that a link which is no import may come from. */
  private mentioning(all: readonly TopStatement[], { node, kind }: Dependent): TopStatement[] {
    const { links, index, snapshot } = this.context
    const own = all.filter(({ specifier }) => specifier === undefined)
    const { quoted } = index.fact('hints', links.paths[node]!)
    const lines = kind === Link.name ? (snapshot.reader.lines(links.paths[node]!) ?? []) : []
    const quoting = own.filter(({ start, end }) =>
      lines.slice(start - 1, end).some((line) => quoted.some((name) => line.includes(name))),
    )
    return quoting.length > 0 ? quoting : own
  }

  private async follow({ node, names, areOfPackage }: Offer, link: Dependent): Promise<void> {
    const { links, index, isTest } = this.context
    const path = links.paths[link.node]!
    if (link.kind === Link.parent) {
      this.offer(link.node, names, true)
      return
    }
    const rules = (await this.structures.rulesOf(path))?.names
    const imported = link.kind === Link.import ? links.importOf(link) : undefined
    const isNamed = (): boolean => names.some((name) => this.holders(name).has(path))
    if (areOfPackage && (!imported || imported.names || !isNamed())) return
    if (!rules) {
      this.addFile(link.node)
      return
    }
    // Examples in its documentation may use any name that it has.
    if (isTest[link.node] && index.fact('hints', path).traits.includes('inline') && isNamed()) this.users.add(link.node)
    if (rules.come === 'by package' && (link.kind === Link.import || link.kind === Link.package))
      return isNamed() ? this.within(link.node, (all) => using(all, names)) : undefined
    if (!imported) return this.within(link.node, (all) => this.mentioning(all, link), true)

    const own = [fileNameOf(links.paths[node]!), baseNameOf(links.paths[node]!).split('.')[0]!]
    if (imported.names?.length && !imported.names.some(({ name }) => names.includes(name) || own.includes(name))) return
    await this.within(link.node, (all) => {
      const here = all.filter(
        ({ start, end, specifier }) =>
          start <= imported.line && imported.line <= end && (specifier ?? imported.specifier) === imported.specifier,
      )
      if (here.length === 0) this.addFile(link.node)
      return here.flatMap((statement) => {
        const { taken, names: bound } = statement
        if (taken === undefined) return statement
        if (names.includes(taken) && this.lost.has(taken) && statement.kind === 'import') this.addFile(link.node)
        if (bound.includes(ALL_NAMES)) {
          this.offer(link.node, names)
          if (isTest[link.node]) this.users.add(link.node)
          return using(all, names)
        }
        if (names.includes(taken)) return statement
        if (taken !== ALL_NAMES && !own.includes(taken)) return []
        // The module itself is bound, so what counts is what is done with it.
        this.offer(link.node, bound)
        const mentions = using(all, bound.slice(-1).concat(areOfPackage ? bound : []))
        if (mentions.length === 0 && isTest[link.node]) this.users.add(link.node)
        const sought = [...names, ...(rules.reflective ?? [])]
        return mentions.filter(
          ({ words, qualifiers }) => sought.some((name) => words.includes(name)) || !qualifiers.includes(bound.at(-1)!),
        )
      })
    })
  }

  /** Marks the chosen statements of a file, and then those that use their names. */
  private async within(
    node: number,
    choose: (all: readonly TopStatement[]) => TopStatement[],
    isUsed = false,
  ): Promise<void> {
    const path = this.context.links.paths[node]!
    const isTest = this.context.isTest[node] === 1
    if (isUsed && isTest) this.users.add(node)
    const structure = this.parsed.add(node).size > MOST_PARSED ? undefined : await this.structures.of(path)
    if (!structure) {
      this.addFile(node)
      return
    }
    const dynamic = (await this.structures.rulesOf(path))?.names?.dynamic ?? []
    const waiting = choose(structure.statements)
    const names = new Set<string>()
    for (const statement of waiting) {
      if (this.statements.has(statement)) continue
      this.statements.add(statement)
      if (statement.kind === 'types' && !this.hasTypes && !isTest) continue
      if (statement.kind === 'effect') this.addLoading(node)
      if (isTest) this.users.add(node)
      const fresh = statement.names.filter((name) => !names.has(name) && name !== ALL_NAMES)
      if (fresh.length > 0) waiting.push(...using(structure.statements, [...fresh, ...dynamic]))
      for (const name of fresh) names.add(name)
    }
    this.offer(node, [...names])
  }

  private offer(node: number, names: readonly string[], areOfPackage = false): void {
    const keyOf = (name: string): string => `${node} ${String(areOfPackage)} ${name}`
    const fresh = names.filter((name) => !this.offered.has(keyOf(name)))
    for (const name of fresh) this.offered.add(keyOf(name))
    if (fresh.length > 0) this.offers.push({ node, names: fresh, areOfPackage })
  }

  private readonly holders = memoised((name) => holdersOf(this.context.index, name))
}

const usersByWord = new WeakMap<readonly TopStatement[], Map<string, { statement: TopStatement }[]>>()

function using(statements: readonly TopStatement[], names: readonly string[]): TopStatement[] {
  if (!usersByWord.has(statements)) {
    const uses = statements.flatMap((statement) =>
      statement.specifier === undefined ? statement.words.map((word) => ({ word, statement })) : [],
    )
    usersByWord.set(
      statements,
      groupedBy(uses, ({ word }) => word),
    )
  }
  return names.flatMap((name) => usersByWord.get(statements)!.get(name) ?? []).map(({ statement }) => statement)
}
