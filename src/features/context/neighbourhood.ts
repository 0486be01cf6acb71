import { calleesOf } from '../../code/symbols/callees.js'
import { changedSymbolsOf } from '../../code/symbols/changes.js'
import { definitionsIn } from '../../code/symbols/definitions.js'
import { distinctSubjects, type Subject, type Use } from '../../code/symbols/reference.js'
import type { SymbolGraph } from '../../code/symbols/symbol-graph.js'
import { isTrusted, usesElsewhere, withUsersInFile } from '../../code/symbols/users.js'
import { findUses } from '../../code/symbols/uses.js'
import { groupedBy } from '../../util/collections.js'
import { overlapping } from '../../util/lines.js'
import { byText } from '../../util/paths.js'
import type { FileCandidate, Neighbourhood, QueryContext } from './query-context.js'

const MOST_PARSED_FILES = 60
const MOST_SUBJECTS = 60
const MOST_CALLS_A_FILE = 3
const LINES_AROUND_A_CALL = 3
const MOST_CALLEES = 12

/** A callee's chance of mattering, as a share of its caller's. */
const CALLEE_SHARE = 0.04

/** Finds who uses the given parts of some files. */
export async function findNeighbourhood(
  query: QueryContext,
  graph: SymbolGraph,
  candidates: readonly FileCandidate[],
): Promise<Neighbourhood> {
  const links = await graph.input.links()

  const parts = await graph.store.run(() =>
    candidates.map(({ path, changedLines, ranges }) => ({
      path,
      symbols: changedSymbolsOf(graph, { path, deleted: false, ranges: changedLines ?? ranges }, []),
    })),
  )
  const subjectsOf = (isExact: boolean): Subject[] =>
    parts.flatMap(({ symbols }) => (symbols?.isExact === isExact ? symbols.changed.slice(0, MOST_SUBJECTS) : []))
  const near = new Set(candidates.flatMap(({ path }) => links.importersOf(path)))
  const search = {
    accepts: (path: string) => query.roleOf(path) !== undefined,
    rankOf: (path: string) => 2 * Number(!near.has(path)) + graph.rankOf(path),
    mostFiles: MOST_PARSED_FILES,
    skipsTheRest: true,
  }
  const direct = (await findUses(graph, [...subjectsOf(true), ...subjectsOf(false)], search)).uses.filter(
    ({ kind }) => kind !== 'import',
  )
  // A private helper is used through the functions beside it.
  const hidden = subjectsOf(true).filter(
    (subject) => !direct.some((use) => use.subject === subject && use.path !== subject.path),
  )
  const indirect = (await usesElsewhere(graph, (await withUsersInFile(graph, hidden)).slice(hidden.length), search))
    .uses
  const isSeen = (use: Use): boolean => use.certainty === 'resolved' || near.has(use.path) || isLikely(graph, use)
  const uses = [...direct, ...indirect].filter(isSeen)
  return {
    usesOf: (path) => uses.filter((use) => use.subject.path === path),
    importersOf: (path) =>
      parts.some((part) => part.path === path && part.symbols?.isExact) ? [] : links.importersOf(path),
    importsOf: (path) => graph.input.imports.importsOf(path).flatMap(({ targets }) => targets.slice(0, 1)),
  }
}

/** The files with these uses, at their lines. Those with resolved calls come first, and the others only match by name. */
export function callersAt(uses: readonly Use[], weight: number): FileCandidate[] {
  const rankOf = ({ certainty, kind }: Use): number => 2 * Number(certainty === 'possible') + Number(kind !== 'call')
  const sorted = uses.toSorted((a, b) => rankOf(a) - rankOf(b) || byText(a.path, b.path) || a.line - b.line)
  return [...groupedBy(sorted, ({ path }) => path)].map(([path, own]) => ({
    path,
    reasons: own.every(({ subject }) => subject.path === path)
      ? []
      : own[0]!.certainty === 'resolved'
        ? ['import_neighbor', 'caller']
        : ['exact_match'],
    weight,
    standing: 'optional',
    ranges: own
      .slice(0, MOST_CALLS_A_FILE)
      .map(({ line }) => ({ line, start: Math.max(line - LINES_AROUND_A_CALL, 1), end: line + LINES_AROUND_A_CALL })),
  }))
}

/** The definitions that a candidate's key lines call or name, by file. */
export function calleesAt(query: QueryContext, graph: SymbolGraph, candidate: FileCandidate): FileCandidate[] {
  const isWhole = !candidate.ranges && query.task.terms.size === 0
  const ranges = isWhole ? [{ start: 1, end: Infinity }] : query.keyRangesOf(candidate)
  const isKey = overlapping(ranges)
  const isCovered = ({ path, line }: Subject): boolean => path === candidate.path && isKey({ start: line, end: line })
  const callers = definitionsIn(graph, candidate.path, graph.store.whole(candidate.path)).filter(
    ({ line, end, kind }) => isKey({ start: line, end }) && (kind !== 'type' || isKey({ start: line, end: line })),
  )
  const calls = callers.slice(0, MOST_SUBJECTS).flatMap((caller) => calleesOf(graph, caller, { hasTypes: true }).calls)
  const sure = calls.filter(
    (use) =>
      isKey({ start: use.line, end: use.line }) &&
      isTrusted(graph, use) &&
      !isCovered(use.subject) &&
      query.roleOf(use.subject.path) === 'source',
  )
  const callees = distinctSubjects(
    sure.sort((a, b) => Number(a.kind !== 'call') - Number(b.kind !== 'call')).map(({ subject }) => subject),
  ).slice(0, MOST_CALLEES)
  return [...groupedBy(callees, ({ path }) => path)].map(([path, own]) => ({
    path,
    reasons: path === candidate.path ? [] : ['definition', 'callee'],
    weight: candidate.weight * CALLEE_SHARE,
    standing: 'optional',
    ranges: own.map(({ line, end }) => ({ line, start: line, end })),
  }))
}

/** A possible use is worth a window where the line names the method's class, or the name is too rare for an accident. */
function isLikely(graph: SymbolGraph, { path, line, subject }: Use): boolean {
  const plain = (text: string): string => text.replaceAll('_', '').toLowerCase()
  const owner = subject.qualifiedName.split('.').at(-2)
  if (owner !== undefined && plain(graph.sourceOf(path).lines[line - 1] ?? '').includes(plain(owner))) return true
  const isRare = /[a-z\d][A-Z]|[^_]_+[^_]/.test(subject.name) || (subject.kind === 'type' && !subject.declared)
  return isRare && graph.types.definersOf(subject.name).length === 1
}
