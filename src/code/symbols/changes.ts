import { codeOf, isCode } from '../../languages/lookup.js'
import type { FileChange } from '../../repo/files/changed-lines.js'
import { groupedBy } from '../../util/collections.js'
import { overlapping, type LineRange } from '../../util/lines.js'
import { SourceFile } from '../files/source-file.js'
import { definitionsIn } from './definitions.js'
import { distinctSubjects, type Subject } from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'

/** What a change did to the definitions of one file. */
export interface ChangedSymbols {
  /** The innermost that hold a changed line. Where the lines are not known, all outer ones. */
  changed: Subject[]
  /** False where the lines are not known, so that any symbol may have changed. */
  isExact: boolean
  /** The names of what may have changed, with methods and what was removed. */
  names: string[]
  /** As they were in the old text: those that are gone, and those that left with their file. */
  removed: Subject[]
  moved: Subject[]
  /** The functions whose parameters or result are written otherwise now. */
  resigned: Subject[]
}

/** Constructors and special methods, whose names callers do not spell. */
const UNNAMED = /^__\w+__$|^constructor$/

const MOST_HEADER_LINES = 40

/** `oldLines` are empty for a file that is new, or whose old text is not known. */
export function changedSymbolsOf(
  graph: SymbolGraph,
  { path, deleted, ranges, diff }: FileChange,
  oldLines: readonly string[],
): ChangedSymbols | undefined {
  if (!isCode(path)) return undefined
  const isOwn = ({ qualifiedName }: Subject): boolean => !/^tests(?:\.|$)/.test(qualifiedName)
  const oldPath = diff?.oldPath ?? path
  const now = deleted ? [] : definitionsIn(graph, path, ranges ? graph.store.whole(path) : undefined).filter(isOwn)
  const before =
    oldLines.length === 0
      ? []
      : definitionsIn(
          graph,
          oldPath,
          graph.store.versionOf(oldPath, oldLines),
          new SourceFile(oldPath, oldLines),
        ).filter(isOwn)
  const [byNameNow, byNameBefore] = [now, before].map((all) =>
    groupedBy(all, ({ qualifiedName }) => qualifiedName),
  ) as [Map<string, Subject[]>, Map<string, Subject[]>]
  // The members of a type that is gone went with it.
  const isGone = ({ qualifiedName }: Subject): boolean => !byNameNow.has(qualifiedName)
  const ownerIsGone = ({ name, qualifiedName }: Subject): boolean =>
    byNameBefore.get(qualifiedName.slice(0, -name.length - 1))?.some(isGone) === true
  const removed = before.filter((one) => isGone(one) && !ownerIsGone(one))

  // Where lines were only removed, the range names the line before them, which did not change.
  const written = ranges?.filter((_, at) => oldLines.length === 0 || diff!.hunks[at]!.newCount > 0) ?? []
  const oldRanges = (diff?.hunks ?? []).flatMap(({ oldStart, oldCount }) =>
    oldCount > 0 ? { start: oldStart, end: oldStart + oldCount - 1 } : [],
  )
  const shrunk = innermostIn(before, oldRanges).flatMap(({ qualifiedName }) => byNameNow.get(qualifiedName) ?? [])
  const touched = distinctSubjects([
    ...innermostIn(now, written, deleted ? undefined : graph.sourceOf(path)),
    ...shrunk,
  ])
  const isExact = touched.length + removed.length > 0 && !deleted
  // A class is what its users name of a constructor.
  const owners = touched
    .filter(({ name }) => UNNAMED.test(name))
    .flatMap(({ name, qualifiedName }) => byNameNow.get(qualifiedName.slice(0, -name.length - 1)) ?? [])
  const changed = isExact
    ? distinctSubjects([...touched, ...owners])
    : now.filter(({ name, qualifiedName }) => name === qualifiedName)

  const [code, oldCode] = [lazy(() => codeOf(path, graph.sourceOf(path).lines)), lazy(() => codeOf(oldPath, oldLines))]
  const isResigned = (subject: Subject): boolean => {
    const old = byNameBefore.get(subject.qualifiedName) ?? []
    const headers = new Set(byNameNow.get(subject.qualifiedName)!.map((one) => headerOf(code(), one)))
    return (
      subject.kind !== 'type' && subject.kind !== 'value' && old.some((one) => !headers.has(headerOf(oldCode(), one)))
    )
  }
  const around = isExact
    ? touched.flatMap(({ qualifiedName }) => qualifiedName.split('.').reverse())
    : [...changed, ...now.filter(({ kind }) => kind === 'method')].map(({ name }) => name)
  return {
    changed,
    isExact,
    names: [...new Set([...around, ...removed.map(({ name }) => name)])].filter((name) => !UNNAMED.test(name)),
    removed,
    moved: oldPath === path ? [] : before.filter((one) => !isGone(one) && one.name === one.qualifiedName),
    resigned: touched.filter(isResigned),
  }
}

function lazy<Value>(make: () => Value): () => Value {
  let value: Value | undefined
  return () => (value ??= make())
}

/** The definitions with a line in the ranges that none of their members has. A decorator counts for what it decorates. */
function innermostIn(all: readonly Subject[], ranges: readonly LineRange[], source?: SourceFile): Subject[] {
  const startOf = (subject: Subject): number => {
    const scanned = source?.enclosing(subject.line)
    return scanned?.name === subject.name ? scanned.start : subject.line
  }
  const spans = all
    .map((subject) => ({ subject, start: startOf(subject), end: subject.end }))
    .filter(overlapping(ranges))
  const owners: (Subject[] | undefined)[] = []
  for (const { subject, start, end } of spans.toSorted((a, b) => b.end - b.start - (a.end - a.start)))
    for (let line = start; line <= end; line++) {
      // What stands in a function belongs to it, and so do others on its line.
      const outer = owners[line]?.filter((one) => one.kind !== 'type' || one.line === line) ?? []
      owners[line] = [...outer, subject]
    }
  const isBlank = (line: number): boolean => source?.lines[line - 1]?.trim() === ''
  const found = new Set<Subject>()
  for (const { start, end } of ranges)
    for (let line = start; line <= Math.min(end, owners.length); line++)
      for (const one of owners[line] ?? []) if (one.kind !== 'type' || !isBlank(line)) found.add(one)
  return [...found]
}

/** From the name to the body, without spaces, comments and strings. */
function headerOf(code: readonly string[], { name, line, end }: Subject): string {
  const text = code.slice(line - 1, Math.min(end, line + MOST_HEADER_LINES)).join('\n')
  const from = Math.max(text.indexOf(name), 0)
  let [at, depth, isClosed] = [from, 0, false]
  for (; at < text.length; at++) {
    const character = text[at]!
    if (depth === 0 && (character === '{' || text.startsWith('=>', at) || (isClosed && /[\n;]/.test(character)))) break
    if (character === '(') depth++
    if (character === ')') isClosed = --depth === 0
  }
  return text.slice(from, at).replace(/\s+/g, '').replaceAll(',)', ')')
}
