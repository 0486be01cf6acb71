import { codeOf } from '../../languages/lookup.js'
import type { Declared, Found, SymbolFile } from '../../languages/shared/symbols.js'
import { isDeclared } from '../../syntax/outline.js'
import { lineOf, type Mention } from '../../syntax/symbols/model.js'
import { subjectsAround } from './by-name.js'
import { subjectKeyOf, subjectOf, type Subject, type Use } from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'
import { calledBy } from './types/calls.js'
import { isLocal, ownerOf } from './types/names.js'

/** A name with more definitions than this says too little of what is called. */
const MOST_GUESSES = 3

/** Overrides are sought in at most this many files. */
const MOST_OVERRIDING_FILES = 80

export interface CalleeSearch {
  /** Also the overrides that a call may reach, and the functions that are passed on. */
  followsAll?: boolean
  /** Also the types that it names. */
  hasTypes?: boolean
  /** Definitions to try for a call that cannot be resolved, however common their name. */
  wanted?: readonly Subject[]
}

export interface Callees {
  /** Each is a line of the caller, and its `subject` is what is called there. */
  calls: Use[]
  /** How many calls of names that are defined here could not be told apart. */
  untold: number
}

/** What a definition calls of the repository's own code, in order of line. */
export function calleesOf(graph: SymbolGraph, caller: Subject, search: CalleeSearch = {}): Callees {
  const symbol = caller.declared && graph.store.twinIn(graph.store.whole(caller.path)!, caller.declared)
  if (!symbol?.file.isSound) return calleesByName(graph, caller, search)
  const { file } = symbol
  const calls = new Map<string, Use>()
  let untold = 0
  for (const mention of file.mentions) {
    const line = lineOf(mention)
    if (line < caller.line || line > caller.end || (line === caller.line && mention.at < symbol.at)) continue
    const isCall = graph.isCall(file, mention)
    if (!isCall && !((search.followsAll ?? search.hasTypes) && (mention.role === 'use' || mention.role === 'extends')))
      continue
    const targets = isCall ? targetsOfCall(graph, file, mention, search) : namedBy(graph, file, mention, search)
    if (!targets) untold++
    for (const { subject, ...rest } of targets ?? []) {
      const isInside =
        subject.path === caller.path &&
        subject.line > caller.line &&
        subject.end <= caller.end &&
        caller.kind !== 'type'
      const key = `${line} ${subjectKeyOf(subject)}`
      if (!isInside && calls.get(key)?.certainty !== 'resolved')
        calls.set(key, {
          path: file.path,
          line,
          kind: isCall ? 'call' : 'use',
          subject,
          within: () => [caller],
          ...rest,
        })
    }
  }
  return { calls: [...calls.values()].sort((a, b) => a.line - b.line), untold }
}

type Target = Pick<Use, 'subject' | 'certainty' | 'via'>

function isCallable(symbol: Declared): boolean {
  return (
    !symbol.file.isPrelude &&
    symbol.name !== '' &&
    symbol.kind !== 'typeParameter' &&
    !(symbol.kind === 'variable' && isLocal(symbol))
  )
}

/** Undefined where the call may be of too many definitions to list. */
function targetsOfCall(
  graph: SymbolGraph,
  file: SymbolFile,
  mention: Mention,
  search: CalleeSearch,
): Target[] | undefined {
  const { types, matcher } = graph
  const binding = mention.role === 'unsure' ? undefined : matcher.bindingOf(file, mention)
  const run = mention.call
    ? calledBy(types, file, mention.call).filter(
        ({ symbol }) => isCallable(symbol) && symbol.name !== file.rules.callMember,
      )
    : []
  // A class without a constructor, a macro and a variable that holds a callback are named, and not run.
  const named = [...matcher.behindAliases(binding?.found ?? []), ...(binding?.found ?? [])].filter(({ symbol }) =>
    isCallable(symbol),
  )
  const found = oneOfEach(run.length > 0 ? run : named.slice(0, file.rules.hasOverloads ? undefined : 1))
  const stored = search.followsAll ? (binding?.found ?? []).flatMap(({ symbol }) => storedIn(graph, symbol)) : []
  if (found.length > 0) {
    const certainty = file.rules.hasOverloads && found.length > 1 ? 'possible' : 'resolved'
    const own = found.flatMap((one): Target[] => [
      { subject: subjectOf(one.symbol), certainty },
      ...(search.followsAll ? overridesReached(graph, one) : []),
    ])
    return [...own, ...stored]
  }
  if (
    binding &&
    !binding.values.some(({ is }) => is === 'unknown' || is === 'outside') &&
    !binding.found.some(({ symbol }) => symbol.file.isPrelude)
  )
    return []
  const definers = types
    .definersOf(mention.name)
    .filter(
      (path) => graph.languageOf(path) === graph.languageOf(file.path) && graph.rankOf(path) <= graph.rankOf(file.path),
    )
  // A method of a list or a string is seldom one of ours.
  const isStandard =
    mention.of !== undefined && graph.store.preludeOf(file.rules).declarations.some(({ name }) => name === mention.name)
  const isFew = definers.length <= MOST_GUESSES && !isStandard
  const candidates = [
    ...(isFew ? definers.flatMap((path) => functionsNamed(graph, path, mention.name)) : []),
    ...(search.wanted ?? []).flatMap(({ declared }) => declared ?? []),
  ]
  const matches = candidates
    .filter((one) => one.name === mention.name)
    .flatMap((one) => matcher.match(file, mention, new Map([[one.id, one]])) ?? [])
  if (matches.length === 0 && !isFew && !isStandard && binding?.values.some(({ is }) => is === 'unknown'))
    return undefined
  return matches.map(({ target, certainty }) => ({ subject: subjectOf(target), certainty }))
}

/** Of the signatures of one function, the last has the body. */
function oneOfEach(found: readonly Found[]): Found[] {
  const lastOf = (one: Found): Found => {
    const { file, scope, name, kind } = one.symbol
    const all = file.rules.hasOverloads ? [] : file.named(scope, name).filter((other) => other.kind === kind)
    return all.length > 1 ? { ...one, symbol: file.symbol(all.at(-1)!) } : one
  }
  return [...new Map(found.map(lastOf).map((one) => [one.symbol.id, one])).values()]
}

function functionsNamed({ store }: SymbolGraph, path: string, name: string): Declared[] {
  const file = store.holding(path, [name])
  return (
    file?.declarations
      .filter((one) => one.name === name && (one.kind === 'function' || one.kind === 'type'))
      .map((one) => file.symbol(one)) ?? []
  )
}

function overridesReached(graph: SymbolGraph, { symbol, receiver }: Found): Target[] {
  if (receiver?.is !== 'instance' || !ownerOf(symbol) || symbol.isConstructor) return []
  if (symbol.file.rules.dispatch !== 'inheritance' && !ownerOf(symbol)!.isInterface) return []
  const paths = graph.sourceFirst(
    graph.types.definersOf(symbol.name).filter((path) => graph.store.rulesOf(path) === symbol.file.rules),
  )
  return paths.slice(0, MOST_OVERRIDING_FILES).flatMap((path) =>
    functionsNamed(graph, path, symbol.name).flatMap((other) => {
      const certainty = other.id === symbol.id ? undefined : graph.hierarchy.reaches(receiver, symbol, other)
      return certainty ? [{ subject: subjectOf(other), certainty, via: subjectOf(symbol) }] : []
    }),
  )
}

/** A field that is called may hold any function that is passed around where the field is assigned. */
function storedIn(graph: SymbolGraph, field: Declared): Target[] {
  const file = field.isAssigned && field.file.rules.isDynamic ? graph.store.whole(field.file.path) : undefined
  const setter = file?.declarations.findLast(
    ({ kind, at, end }) => kind === 'function' && at < field.at && end >= field.end,
  )
  const named = setter
    ? file!.mentions.filter((one) => one.role === 'use' && one.at > setter.at && lineOf(one) <= setter.end)
    : []
  return named
    .flatMap((mention) => namedBy(graph, file!, mention, {}))
    .filter(({ certainty }) => certainty === 'possible')
}

/** A function that is named without being called is likely to be called by what it is given to. A getter runs at once. */
function namedBy({ matcher }: SymbolGraph, file: SymbolFile, mention: Mention, { hasTypes }: CalleeSearch): Target[] {
  const found = matcher
    .bindingOf(file, mention)
    .found.filter(
      ({ symbol }) =>
        (symbol.kind === 'function' || (hasTypes && /^(?:type|alias)$/.test(symbol.kind))) && isCallable(symbol),
    )
  return found.slice(0, 1).map(({ symbol }) => ({
    subject: subjectOf(symbol),
    certainty: symbol.isGetter === true || hasTypes ? 'resolved' : 'possible',
  }))
}

function calleesByName(graph: SymbolGraph, caller: Subject, { wanted = [] }: CalleeSearch): Callees {
  const { path } = caller
  const source = graph.sourceOf(path)
  const calls: Use[] = []
  let untold = 0
  codeOf(path, source.lines)
    .slice(caller.line - 1, caller.end)
    .forEach((code, row) => {
      const line = caller.line + row
      for (const name of new Set(code.match(/[\p{L}_][\p{L}\d_]*[!?]?/gu))) {
        const definers =
          row === 0 && name === caller.name
            ? []
            : graph.types
                .definersOf(name)
                .filter(
                  (other) =>
                    graph.languageOf(other) === graph.languageOf(path) && graph.rankOf(other) <= graph.rankOf(path),
                )
        const near = definers.includes(path) ? [path] : definers
        const subjects =
          near.length > MOST_GUESSES
            ? wanted.filter((one) => one.name === name)
            : near.flatMap((other) =>
                graph
                  .sourceOf(other)
                  .outline.definitions.filter((one) => isDeclared(one) && one.name === name && one.kind !== 'value')
                  .map((one) => ({ ...one, path: other })),
              )
        const isCall = (subject: Subject): boolean => code.includes(`${name}(`) || subject.kind !== 'type'
        untold += Number(near.length > MOST_GUESSES && subjects.length === 0 && code.includes(`${name}(`))
        for (const subject of subjects.filter((one) => isCall(one) && !(one.path === path && one.line === line)))
          calls.push({
            path,
            line,
            kind: 'call',
            certainty: 'possible',
            subject,
            within: () => subjectsAround(source, line),
          })
      }
    })
  return { calls, untold }
}
