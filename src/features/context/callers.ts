import { fileNameOf } from '../../code/files/file-kinds.js'
import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm } from '../../code/index/terms/terms.js'
import { languageOf } from '../../languages/lookup.js'
import { LineKind, type Definition } from '../../syntax/outline.js'
import { memoised } from '../../util/collections.js'
import type { FileCandidate, QueryContext } from './query-context.js'
import { definitionsOf, sharesScope, wordsIn } from './related.js'

const MOST_NAMES = 60
const MOST_FILES_READ = 12
const MOST_CALLS_A_FILE = 3
const LINES_AROUND_A_CALL = 3

/** `parseHeader` and `max_age` are hardly used by accident; `page` and `join` are. */
const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]|[^_]_+[^_]/

interface Callee extends Definition {
  path: string
}

/** Other source files that use the given files' symbols: by the import graph, and then by name. */
export function callersOf(query: QueryContext, candidates: readonly FileCandidate[], weight: number): FileCandidate[] {
  const own = new Set(candidates.map(({ path }) => path))
  const importing = candidates
    .flatMap((candidate) => query.neighbourhood?.usersOf(candidate) ?? [])
    .filter(({ path }) => !own.has(path) && query.roleOf(path) === 'source')
    .slice(0, MOST_FILES_READ)
    .map(({ path, symbols }): FileCandidate => {
      const file = query.open(path)
      const isUse = (line: number): boolean =>
        wordsIn(file, LineKind.code, line, line).some((word) => symbols.includes(word))
      const ranges = rangesAround(file.lines.map((_, row) => row + 1).filter(isUse))
      return { path, reasons: ['import_neighbor'], weight, standing: 'optional', ...(ranges.length > 0 && { ranges }) }
    })
  const byName = callersByName(query, candidates, weight)
  // A call of the changed method itself shows more than a mention of its class.
  const sure = byName.flatMap((candidate): FileCandidate[] =>
    importing.some(({ path }) => path === candidate.path)
      ? [{ ...candidate, reasons: ['import_neighbor', ...candidate.reasons] }]
      : [],
  )
  const all = [...sure, ...importing.filter(({ ranges }) => ranges), ...byName, ...importing]
  return all.filter(({ path }, at) => all.findIndex((other) => other.path === path) === at)
}

function rangesAround(calls: readonly number[]): NonNullable<FileCandidate['ranges']> {
  return calls
    .slice(0, MOST_CALLS_A_FILE)
    .map((line) => ({ line, start: Math.max(line - LINES_AROUND_A_CALL, 1), end: line + LINES_AROUND_A_CALL }))
}

/** A name with several definitions proves nothing. */
function callersByName(query: QueryContext, candidates: readonly FileCandidate[], weight: number): FileCandidate[] {
  const { index } = query.corpus
  const own = new Set(candidates.map(({ path }) => path))
  const isOnlyHere = memoised((name) =>
    query.pathsOf(index.filesWith(Field.definition, name), 'source').every((path) => own.has(path)),
  )
  const callees = candidates
    .flatMap((candidate) =>
      definitionsOf(query, candidate).map((definition): Callee => ({ ...definition, path: candidate.path })),
    )
    .filter(({ name }) => isOnlyHere(name))
    .slice(0, MOST_NAMES)
  const holders = callees.map((callee) => likelyCallers(query, callee).filter((path) => !own.has(path)))
  const likely = new Set(holders.toSorted((a, b) => a.length - b.length).flat())
  return [...likely].slice(0, MOST_FILES_READ).flatMap((path): FileCandidate[] => {
    const called = callees.filter((_, at) => holders[at]!.includes(path))
    const ranges = rangesAround(callsIn(query, path, called))
    return ranges.length > 0 ? [{ path, reasons: ['exact_match'], weight, standing: 'optional', ranges }] : []
  })
}

/** The files of the same language that hold the name and, if it is a common word, that of its file too. */
function likelyCallers(query: QueryContext, callee: Callee): string[] {
  const holding = (name: string): string[] =>
    query.pathsOf(query.corpus.index.filesWith(Field.body, wholeTerm(name)), 'source')
  const holders = holding(callee.name).filter((path) => languageOf(path) === languageOf(callee.path))
  if (isDistinctive(callee)) return holders
  const namingFile = new Set(holding(fileNameOf(callee.path)))
  return holders.filter((path) => namingFile.has(path) || sharesScope(path, callee.path))
}

/** The lines that use one of the names. A common word counts only where it is imported or called. */
function callsIn(query: QueryContext, path: string, callees: readonly Callee[]): number[] {
  const file = query.open(path)
  const imported = new Set(wordsIn(file, LineKind.import))
  return file.lines.flatMap((text, at) => {
    const words = wordsIn(file, LineKind.code, at + 1, at + 1)
    const isUsed = (callee: Callee): boolean =>
      words.includes(callee.name) &&
      (isDistinctive(callee) ||
        imported.has(callee.name) ||
        (callee.kind !== 'value' && text.includes(`${callee.name}(`)))
    return callees.some(isUsed) ? [at + 1] : []
  })
}

function isDistinctive({ name, kind }: Definition): boolean {
  return COMPOUND.test(name) || (kind === 'type' && /^[A-Z]/.test(name))
}
