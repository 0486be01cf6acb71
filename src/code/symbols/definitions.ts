import type { Declared, SymbolFile } from '../../languages/shared/symbols.js'
import { isDeclared } from '../../syntax/outline.js'
import type { Declaration } from '../../syntax/symbols/model.js'
import { parentOf } from '../../util/paths.js'
import type { SourceFile } from '../files/source-file.js'
import { instanceOfType } from './hierarchy.js'
import { distinctSubjects, subjectOf, type Subject } from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'
import { fullNameOf, isLocal, isNameable, ownerOf, ownersAround } from './types/names.js'
import { MOST_COMPARED, MOST_PARSED_FILES } from './uses.js'

/** The parts of `a.b`, `a::b`, `a\b`, `a#b` or `a->b`. A `#` at the start of a part belongs to a private name. */
export function partsOfName(written: string): string[] {
  return written
    .replace(/\(\)$/, '')
    .replace(/[()*]/g, '')
    .replace(/(?<=\w)=$/, '')
    .split(/\.|::\$?|->|\\|(?<=\w)#/)
    .filter(Boolean)
}

/** What a name or a qualified name stands for, in one file or anywhere. A member may be inherited. */
export async function definitionsNamed(
  graph: SymbolGraph,
  written: string,
  only?: string,
  isQuick = written !== partsOfName(written)[0],
): Promise<Subject[]> {
  const parts = partsOfName(written)
  const name = parts.at(-1)
  if (name === undefined) return []
  graph.store.sought = [name]
  const found: Subject[] = []
  const paths = only === undefined ? candidateFiles(graph, parts, isQuick) : [only]
  await graph.forEach(paths, 'files', (path) => found.push(...definedIn(graph, path, name)))
  const isQualified = ({ qualifiedName, path, declared }: Subject): boolean =>
    `.${declared ? fullNameOf(declared) : ''}`.endsWith(`.${parts.join('.')}`) ||
    `.${qualifiedName}`.endsWith(`.${parts.join('.')}`) ||
    (only === undefined && isInModule(path, qualifiedName, parts))
  const named = preferred(distinctSubjects(found).filter(isQualified))
  const own =
    only === undefined
      ? named
      : distinctSubjects(await graph.store.run(() => named.flatMap((one) => withTwins(graph, one))))
  const isPlain = (subject: Subject): boolean =>
    graph.rankOf(subject.path) === 0 && subject.qualifiedName === parts.join('.')
  if (parts.length < 2 || own.some(isPlain) || (only !== undefined && own.length > 0)) return own
  // A class of the product that inherits the member is meant sooner than a test's namesake that declares it.
  const owners = await definitionsNamed(graph, parts.slice(0, -1).join('.'), only, true)
  const likelier = owners.filter(({ path }) => own.every((one) => graph.rankOf(path) < graph.rankOf(one.path)))
  graph.store.sought = [name]
  const inherited = await graph.store.run(() =>
    likelier.flatMap(({ declared }) => (declared ? membersNamed(graph, declared, name) : [])),
  )
  return inherited.length > 0 ? distinctSubjects(inherited) : own
}

/** The index knows most definitions, which saves parsing the files that only use the name. */
function candidateFiles(graph: SymbolGraph, parts: readonly string[], isQuick: boolean): string[] {
  const name = parts.at(-1)!
  const indexed = graph.types.definersOf(parts.slice(-2).join('.')).filter((path) => graph.languageOf(path))
  if (isQuick && indexed.length > 0) return graph.sourceFirst(indexed).slice(0, MOST_PARSED_FILES)
  const isNear = (path: string): boolean =>
    parts.length < 2 || graph.types.holdersOf(parts.at(-2)!).has(path) || path.includes(parts.at(-2)!)
  return graph.filesHolding(name, undefined, isNear).slice(0, MOST_PARSED_FILES)
}

/** `html.escape` is the `escape` of `utils/html.py`, and `store.Open` the `Open` of any file in `store/`. */
function isInModule(path: string, qualifiedName: string, parts: readonly string[]): boolean {
  const own = qualifiedName.split('.')
  if (own.length >= parts.length || parts.slice(-own.length).join('.') !== qualifiedName) return false
  const module = `/${parts
    .slice(0, -own.length)
    .filter((part) => part !== 'crate')
    .join('/')}/`
  return [path.replace(/\.\w{1,10}$/, ''), parentOf(path)].some((place) => `/${place}/`.endsWith(module))
}

/** The parser's definitions, and the scanner's where the parser cannot see, as in a macro. */
function definedIn(graph: SymbolGraph, path: string, name: string): Subject[] {
  const file = graph.store.holding(path, [name])
  const parsed = file ? symbolsIn(file, (one) => one.name === name).map(subjectOf) : []
  const isBlind =
    !file?.isSound ||
    file.rules.toleratesErrors === true ||
    file.mentions.some((one) => one.name === name && one.role === 'unsure')
  const scanned =
    isBlind && graph.languageOf(path)
      ? graph.sourceOf(path).outline.definitions.filter((one) => isDeclared(one) && one.name === name)
      : []
  return [
    ...parsed,
    ...scanned
      .filter(
        ({ line, end }) =>
          !parsed.some(
            (one) => one.line === line || (file?.rules.toleratesErrors && line < one.line && one.line <= end),
          ),
      )
      .map((one) => ({ ...one, path })),
  ]
}

function symbolsIn(file: SymbolFile, accepts: (declaration: Declaration) => boolean): Declared[] {
  return file.declarations
    .filter((one) => one.name !== '' && isNameable(one) && accepts(one))
    .map((one) => file.symbol(one))
}

/** 0 for what people call a definition. Prototypes, properties of literals and local variables count only where there is none. */
function standingOf({ declared }: Subject): number {
  if (declared?.kind !== 'variable') return Number(declared?.isPrototype === true)
  const owner = ownerOf(declared)
  if (isLocal(declared)) return 2
  return Number(
    owner?.isLiteral === true ||
      (owner?.name === '' && !owner.label) ||
      (declared.isAssigned === true && !declared.file.rules.isDynamic),
  )
}

function preferred(subjects: readonly Subject[]): Subject[] {
  const best = Math.min(...new Set(subjects.map(standingOf)))
  const kept = subjects.filter((subject) => standingOf(subject) === best)
  // Where a constructor has the name of its class, the class stands for both.
  const ids = new Set(kept.map(({ declared }) => declared?.id))
  return kept.filter(({ declared }) => !(declared?.isConstructor && ids.has(ownerOf(declared)?.id)))
}

function membersNamed({ types }: SymbolGraph, owner: Declared, name: string): Subject[] {
  const values =
    owner.kind === 'type' ? [instanceOfType(owner)] : types.valuesOfBinding({ found: [{ symbol: owner }], values: [] })
  const found = values.flatMap((value) => types.memberOf(owner.file.rules, value, name, 'any').found)
  return found.filter(({ symbol }) => !symbol.file.isPrelude).map(({ symbol }) => subjectOf(symbol))
}

/** Every definition of a file that other code can name, the outer ones first. */
export function definitionsIn(
  graph: SymbolGraph,
  path: string,
  file = graph.store.fileAt(path),
  source?: SourceFile,
): Subject[] {
  if (!file?.isSound)
    return (source ?? graph.sourceOf(path)).outline.definitions.filter(isDeclared).map((one) => ({ ...one, path }))
  const isInFunction = (symbol: Declared): boolean =>
    ownersAround(file, symbol.scope).some(({ kind }) => kind === 'function')
  return symbolsIn(file, () => true)
    .filter((symbol) => !isLocal(symbol) && !symbol.isAssigned && (symbol.kind === 'function' || !isInFunction(symbol)))
    .map(subjectOf)
    .filter((subject) => standingOf(subject) === 0)
}

/** What a line defines, or else the innermost definition around it. */
export function definitionAt(graph: SymbolGraph, path: string, line: number): Subject[] {
  const file = graph.store.whole(path)
  const all = file?.isSound
    ? symbolsIn(file, () => true)
        .map(subjectOf)
        .filter((subject) => standingOf(subject) === 0)
    : definitionsIn(graph, path, file)
  const onLine = all.filter((subject) => subject.line === line)
  // A decorator or a comment belongs to the definition below it.
  const below = graph.sourceOf(path).enclosing(line)
  const led =
    below && below.line > line
      ? all.filter((subject) => subject.name === below.name && subject.line >= below.line && subject.line <= below.end)
      : []
  // Near a macro, the scanner may know what the parser has lost.
  const [scanned] = file?.rules.toleratesErrors ? graph.sourceOf(path).definedAt(line).filter(isDeclared) : []
  const found =
    onLine[0] ??
    (scanned && all.every(({ name }) => name !== scanned.name) ? { ...scanned, path } : undefined) ??
    led[0] ??
    all.findLast((subject) => subject.line <= line && line <= subject.end)
  return found ? withTwins(graph, found) : []
}

/** A definition with the others that are the same symbol: its overloads, its accessors, its versions for other systems. */
function withTwins(graph: SymbolGraph, subject: Subject): Subject[] {
  const { declared } = subject
  if (!declared || (declared.file.rules.hasOverloads && (declared.shape ?? ownerOf(declared)))) return [subject]
  const { file, scope, name } = declared
  const { unitOf } = file.rules
  const beside = graph.types.definersOf(name).filter((path) => path !== file.path && unitOf(path) === unitOf(file.path))
  const others = beside
    .flatMap((path) => definedIn(graph, path, name))
    .filter((other) => other.qualifiedName === subject.qualifiedName && standingOf(other) === 0)
  return distinctSubjects([
    subject,
    ...file
      .named(scope, name)
      // Where a field and a method may have one name, they are two symbols.
      .filter((one) => isNameable(one) && (file.rules.isDynamic ?? (!ownerOf(declared) || one.kind === declared.kind)))
      .map((one) => subjectOf(file.symbol(one))),
    ...others,
  ])
}

/** How many unrelated symbols the definitions are. Overloads, twins and overrides are related. */
export function countUnrelated(graph: SymbolGraph, subjects: readonly Subject[]): number {
  const keyOf = ({ path, qualifiedName, declared }: Subject): string =>
    declared?.isPartial
      ? fullNameOf(declared)
      : `${declared ? declared.file.rules.unitOf(path) : path.replace(/\.\w+$/, '')}#${declared && isLocal(declared) ? declared.scope : ''}${qualifiedName}`
  const groups = new Map(subjects.map((subject) => [keyOf(subject), keyOf(subject)]))
  const rootOf = (key: string): string => (groups.get(key) === key ? key : rootOf(groups.get(key)!))
  const compared = subjects.length > MOST_COMPARED ? [] : subjects.filter(({ declared }) => declared)
  for (const sub of compared)
    for (const base of compared)
      if (graph.hierarchy.overrides(sub.declared!, base.declared!) === 'resolved')
        groups.set(rootOf(keyOf(sub)), rootOf(keyOf(base)))
  return new Set([...groups.keys()].map(rootOf)).size
}

/** The members of ancestors and interfaces that a member overrides or implements. */
export function overriddenBy(graph: SymbolGraph, { declared, name, qualifiedName }: Subject): Subject[] {
  const owner = declared && ownerOf(declared)
  if (!owner) return []
  const { hierarchy, store } = graph
  const candidates =
    declared.file.rules.dispatch === 'structure'
      ? graph.types
          .definersOf(name)
          .flatMap((path) =>
            store.rulesOf(path) === declared.file.rules
              ? symbolsIn(store.fileAt(path)!, (one) => one.name === name)
              : [],
          )
      : [...hierarchy.ancestryOf(owner).types.values()].flatMap(({ file, members }) =>
          file.named(members ?? -1, name).map((one) => file.symbol(one)),
        )
  return distinctSubjects(
    candidates
      // A method does not override its own prototype.
      .filter((base) => !(base.isPrototype && subjectOf(base).qualifiedName === qualifiedName))
      .filter((base) => hierarchy.overrides(declared, base) === 'resolved')
      .map(subjectOf),
  )
}
