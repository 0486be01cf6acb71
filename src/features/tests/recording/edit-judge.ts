import { isProse } from '../../../code/files/file-kinds.js'
import { holdersOf } from '../../../code/index/word-holders.js'
import { functionsDiffering, lacking } from '../../../code/structure/edit.js'
import { languageOf } from '../../../languages/lookup.js'
import { Link } from '../../../languages/shared/links.js'
import { ALL_NAMES, type NamedFunction, type Structure, type TopStatement } from '../../../syntax/structure/model.js'
import { escapeRegExp } from '../../../util/text.js'
import { breaksLoading, readsUndeclared, type JudgedEdit } from '../static/edits.js'
import { Drift } from './drift.js'
import { SHARED } from './format.js'
import type { RecordedTree } from './recorded-tree.js'
import type { TestsSeen, VouchRequest } from './vouch.js'

const AT_TOP_LEVEL = 'code outside its functions changed'

/** Tells, statement by statement, whether the recorded tests of an edit's functions are all that it can affect. */
export class EditJudge {
  private readonly drift: Drift
  private readonly changed: Set<string>

  constructor(
    private readonly request: VouchRequest,
    private readonly tree: RecordedTree,
  ) {
    this.drift = new Drift(request.context, request.structures, tree)
    this.changed = new Set(request.change.files.map(({ path }) => path))
  }

  /** Adds to `findings`. Gives why something is left, and the positions of its statements where that is only a part. */
  async split(
    path: string,
    edit: JudgedEdit,
    findings: TestsSeen[],
  ): Promise<{ doubt?: string; rest?: [removed: number[], added: number[]] }> {
    if (this.tree.testsThat('loads', path) === undefined) return { doubt: this.doubtAboutUnloaded(path, edit) }
    const whole = this.doubtAboutFile(path, edit)
    if (whole !== undefined) return { doubt: whole }
    const keyOf = ({ kind, names, frame }: TopStatement): string => [kind, frame, ...names].join()
    const reframed = new Set([...lacking(edit.removed, edit.added, keyOf), ...lacking(edit.added, edit.removed, keyOf)])
    const doubts = new Map<TopStatement, string>()
    for (const [statements, own, other] of [
      [edit.removed, edit.before, edit.now],
      [edit.added, edit.now, edit.before],
    ] as const) {
      const differing = functionsDiffering(own, other)
      for (const statement of statements) {
        const functions = differing.filter(({ start, end }) => statement.start <= start && end <= statement.end)
        const readers = reframed.has(statement) ? onlyReadersOf(statement, own, edit) : []
        const doubt = readers
          ? await this.doubtAboutFunctions(path, [...functions, ...readers], other, findings)
          : this.doubtAboutStatement(path, statement)
        if (doubt !== undefined) doubts.set(statement, doubt)
      }
    }
    if (doubts.size === 0) return {}
    const names = new Set([...doubts.keys()].flatMap((statement) => statement.names))
    const isLeft = (statement: TopStatement): boolean =>
      doubts.has(statement) || statement.names.some((name) => names.has(name))
    const leftOf = (statements: readonly TopStatement[]): number[] =>
      statements.flatMap((each, at) => (isLeft(each) ? at : []))
    const isPart = ![...edit.removed, ...edit.added].every(isLeft)
    return { doubt: [...doubts.values()][0], ...(isPart && { rest: [leftOf(edit.removed), leftOf(edit.added)] }) }
  }

  private doubtAboutFile(path: string, edit: JudgedEdit): string | undefined {
    const { context, edits } = this.request
    const { links } = context
    const loaders = this.tree.testsThat('loads', path)!
    if (edit.isChecked && breaksLoading(edit)) return 'the runner checks its types'
    if (readsUndeclared(edit)) return 'it may fail to load'
    const isLoadedAnyway = (target: string): boolean => {
      const others = this.tree.testsThat('loads', target) ?? 0n
      return !this.changed.has(target) || edits.byPath.has(target)
        ? (others & SHARED) !== 0n || (loaders & ~others) === 0n
        : false
    }
    const isStillLoaded = (target: string): boolean =>
      links.importersOf(target).some((other) => !context.isOnlyTest(other))
    if (!edit.loads?.added.every(isLoadedAnyway) || !edit.loads.removed.every(isStillLoaded))
      return 'it loads other files than before'
    return this.doubtAboutSetup(path)
  }

  /** A file that no test loaded concerns none, if its neighbours were seen and nothing has come to import it. */
  private doubtAboutUnloaded(path: string, { rules, isChecked }: JudgedEdit): string | undefined {
    const { context, recording } = this.request
    const { links, parts, roleOf } = context
    const isNeighbour = (other: string): boolean =>
      roleOf(other) === 'source' &&
      languageOf(other) === languageOf(path) &&
      parts.of(other).workspace === parts.of(path).workspace &&
      this.tree.testsThat('loads', other) !== undefined
    const unloaded = new Set([path])
    let isImportedAnew = false
    for (const file of unloaded)
      for (const { node } of links.dependentsOf(links.nodeOf(file)!, Link.name)) {
        const user = links.paths[node]!
        if (this.tree.testsThat('loads', user) === undefined) unloaded.add(user)
        else isImportedAnew ||= this.tree.drifted.has(user) && !context.isOnlyTest(user)
      }
    const isUnused = rules.names?.come === 'by import' && !isChecked && this.tree.wasThere(path) && !isImportedAnew
    return isUnused && Object.keys(recording.data.files).some(isNeighbour)
      ? this.doubtAboutSetup(path)
      : 'no test was seen to load it'
  }

  /** A runner loads its config and its global set-up in a process that is not recorded. */
  private doubtAboutSetup(path: string): string | undefined {
    const { links } = this.request.context
    const importers = new Set([links.nodeOf(path)!])
    for (const node of importers) for (const link of links.dependentsOf(node, Link.import)) importers.add(link.node)
    const isSetup = (node: number): boolean =>
      links.dependentsOf(node, Link.setup).some(({ kind }) => kind === Link.setup)
    const setup = [...importers]
      .map((node) => links.paths[node]!)
      .find((file) => this.tree.testsThat('loads', file) === undefined && isSetup(links.nodeOf(file)!))
    return setup === undefined ? undefined : `${setup} may use it before the tests`
  }

  /** A new declaration, and an import that came or went, concern only the code that names them. */
  private doubtAboutStatement(path: string, { kind, names }: TopStatement): string | undefined {
    if (kind === 'types') return undefined
    if (kind === 'effect' || names.includes(ALL_NAMES) || names.includes('default')) return AT_TOP_LEVEL
    const { links } = this.request.context
    const takers = (name: string): string[] =>
      links
        .dependentsOf(links.nodeOf(path)!, Link.import)
        .flatMap((link) =>
          links.importOf(link)?.names?.some((taken) => taken.name === name) ? links.paths[link.node]! : [],
        )
    const { before } = this.request.edits.byPath.get(path)!
    const wasThere = (name: string): boolean => before.statements.some((each) => each.names.includes(name))
    // What was there before may be found by a computed name.
    if (kind !== 'import' && names.some(wasThere)) return AT_TOP_LEVEL

    const isUsed = (name: string): boolean =>
      this.isNamedByUnchanged(name, kind === 'import' ? [path, ...takers(name)] : undefined)
    return names.some(isUsed) ? AT_TOP_LEVEL : undefined
  }

  private async doubtAboutFunctions(
    path: string,
    functions: readonly NamedFunction[],
    other: Structure,
    findings: TestsSeen[],
  ): Promise<string | undefined> {
    if (functions.length === 0) return AT_TOP_LEVEL
    const { before } = this.request.edits.byPath.get(path)!
    for (const found of functions) {
      const isInBoth = other.functions.some(({ key }) => key === found.key)
      // The function around it has changed with it.
      if (!isInBoth && found.parent >= 0) continue
      const isNew = !before.functions.some(({ key }) => key === found.key)
      if (!isInBoth && (this.isNamedByUnchanged(found.name) || (isNew && !this.isNamedByChanged(found))))
        return `${found.key} was ${isNew ? 'added, and may override another' : 'removed'}`
      if (isNew) continue
      const tests = await this.tree.testsRunning(path, found.key)
      if (tests === undefined) return `${found.key} is newer than the recording`
      if (tests & SHARED) return `${found.key} runs on import or in set-up, or its result is kept`
      const later = await this.laterTests(`${path}\0${found.key}`, found)
      if (later & SHARED) return `${found.key} has new callers that run on import or in set-up`
      findings.push(
        [tests, `runs ${found.key} of ${path}`],
        [later, `runs changed code that may call ${found.key} of ${path}`],
      )
    }
    return undefined
  }

  private readonly later = new Map<string, bigint>()

  private async laterTests(id: string, found: NamedFunction): Promise<bigint> {
    if (!this.later.has(id)) this.later.set(id, await this.drift.testsNewlyRunning(id.split('\0')[0]!, found))
    return this.later.get(id)!
  }

  private isNamedByChanged({ name }: NamedFunction): boolean {
    return [...this.request.edits.byPath.values()].some(({ before, now }) =>
      functionsDiffering(now, before).some((caller) => caller.name !== name && caller.words.includes(name)),
    )
  }

  private isNamedByUnchanged(
    name: string,
    files: Iterable<string> = holdersOf(this.request.context.index, name),
  ): boolean {
    const { context, edits } = this.request
    const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`)
    return [...files].some((path) => {
      const edit = edits.byPath.get(path)
      if (!edit)
        return (
          !isProse(path) &&
          (!this.changed.has(path) || edits.inert.has(path)) &&
          word.test(context.snapshot.reader.unmaskedText(path))
        )
      const changed = new Set<object>([
        ...functionsDiffering(edit.now, edit.before),
        ...lacking(edit.now.statements, edit.before.statements, ({ frame }) => frame),
      ])
      return (
        edit.now.functions.some((each) => !changed.has(each) && each.words.includes(name)) ||
        edit.now.statements.some((each) => !changed.has(each) && each.frameWords.includes(name))
      )
    })
  }
}

/** The functions that name a value which was edited in place. Undefined where anything else may get at it. */
function onlyReadersOf(
  statement: TopStatement,
  own: Structure,
  { before, now, rules }: JudgedEdit,
): NamedFunction[] | undefined {
  const { names } = statement
  const isPlain = (each: TopStatement): boolean => each.kind === 'declaration' && each.isPrivate === true
  const isNamedIn = (words: readonly string[]): boolean => names.some((name) => words.includes(name))
  const isKeptWithin = ({ statements }: Structure): boolean => {
    const [first, ...more] = statements.filter(({ frameWords }) => isNamedIn(frameWords))
    return first !== undefined && isPlain(first) && isNamedIn(first.names) && more.length === 0
  }
  const isDynamic = own.statements.some(({ words }) => rules.names?.dynamic?.some((word) => words.includes(word)))
  const readers = own.functions.filter(({ words }) => isNamedIn(words))
  return isKeptWithin(before) && isKeptWithin(now) && !isDynamic && readers.length > 0 ? readers : undefined
}
