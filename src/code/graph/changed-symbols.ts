import { isCode, moduleSystemOf, outlineOf } from '../../languages/lookup.js'
import type { FileChange } from '../../repo/files/changed-lines.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { readBlobs } from '../../repo/git/blobs.js'
import { shownLinesOf } from '../../repo/redaction/file-text.js'
import { isDeclared, ownerNameOf, type Definition } from '../../syntax/outline.js'
import { overlapping, type LineRange } from '../../util/lines.js'
import { escapeRegExp } from '../../util/text.js'
import type { ExportedSymbols } from './users.js'

/** What a change touched in one file. */
export interface ChangedSymbols {
  /** What other files can import of it: what changed, and what is built on that. */
  offered: ExportedSymbols
  /** The definitions that changed, methods too. */
  names: string[]
  /** False where the lines are not known, so that any symbol may have changed. */
  isExact: boolean
  /** The methods that changed; and the outer symbols that changed in more than a method, with those built on them. */
  members: string[]
  whole: Set<string>
}

const MOST_NAMES = 60
/** Constructors and special methods, whose names callers do not spell. */
const UNNAMED = /^__\w+__$|^constructor$/
export async function symbolsOfChanges(
  snapshot: Snapshot,
  changes: readonly FileChange[],
): Promise<Map<string, ChangedSymbols>> {
  const readable = changes.filter(({ path }) => isCode(path) && !snapshot.listing.hiddenBecause(path))
  // What was removed has users too, and only the old text names it.
  const removing = readable.filter(({ diff }) => diff?.hunks.some(({ oldCount }) => oldCount > 0))
  const ids = removing.flatMap(({ diff }) => diff?.oldBlob ?? [])
  const blobs = snapshot.workTree ? await readBlobs(snapshot.workTree, ids).catch(() => undefined) : undefined
  return new Map(
    readable.map(({ path, ranges, diff }) => {
      const old = blobs?.get(diff?.oldBlob ?? '')
      const oldLines = shownLinesOf(path, old)
      const oldRanges = (diff?.hunks ?? []).flatMap(({ oldStart, oldCount }) =>
        oldCount > 0 ? [{ start: oldStart, end: oldStart + oldCount - 1 }] : [],
      )
      const before = touched(definitionsIn(path, oldLines), oldRanges)
      // Where lines were only removed, the range names the line before them, which did not change.
      const written = ranges?.filter((_, at) => !old || diff!.hunks[at]!.newCount > 0)
      return [path, symbolsIn(path, snapshot.reader.lines(path) ?? [], written, before)]
    }),
  )
}

export function symbolsIn(
  path: string,
  lines: readonly string[],
  ranges: readonly LineRange[] | undefined,
  before: readonly Definition[] = [],
): ChangedSymbols {
  const all = definitionsIn(path, lines)
  const outer = all.filter(({ depth }) => depth === 0)
  const main = moduleSystemOf(path)?.defaultExportOf?.(lines.join('\n'))
  const changed = [...touched(all, ranges ?? []), ...before]
  if (changed.length === 0) {
    const names = namesOf([...outer, ...all.filter(({ kind }) => kind === 'method')])
    return {
      offered: offeredOf(importableOf(outer), outer, main),
      names,
      isExact: false,
      members: [],
      whole: new Set(),
    }
  }
  const members = changed.filter((one) => isMember(one) && !UNNAMED.test(one.name))
  const owners = new Set(members.map(({ qualifiedName }) => qualifiedName.split('.', 1)[0]!))
  const alone = changed.filter((one) => one.depth === 0 && !owners.has(one.name) && !isMember(one))
  const users = usersWithin(outer, lines)
  return {
    offered: offeredOf(builtOn(importableOf(changed), users), outer, main),
    names: namesOf([...members, ...changed]),
    isExact: true,
    members: namesOf(members),
    whole: builtOn(importableOf(alone), users),
  }
}

function isMember({ kind, depth }: Definition): boolean {
  return kind === 'method' && depth < 2
}

/** A Go method is imported with its type. */
function importableOf(definitions: readonly Definition[]): string[] {
  return definitions.flatMap((one) => (one.depth === 0 ? [one.name, ownerNameOf(one) ?? []] : [])).flat()
}

/** `main` is the name of the default export. */
function offeredOf(names: Iterable<string>, outer: readonly Definition[], main: string | undefined): ExportedSymbols {
  const offered = new Map([...names].slice(0, MOST_NAMES).map((name) => [name, name]))

  const isMainKnown = outer.some(({ name }) => name === main)
  if (!isMainKnown || offered.has(main!)) offered.set('default', isMainKnown ? main! : 'default')
  return offered
}

/** The definitions of a file, without its inline module of tests. */
function definitionsIn(path: string, lines: readonly string[]): Definition[] {
  return outlineOf(path, lines).definitions.filter(
    (one) => (isDeclared(one) || one.kind === 'extension') && !/^tests(?:\.|$)/.test(one.qualifiedName),
  )
}

function touched(definitions: readonly Definition[], ranges: readonly LineRange[]): Definition[] {
  return definitions.filter(overlapping(ranges))
}

function namesOf(definitions: readonly Definition[]): string[] {
  return [...new Set(definitions.map(({ name }) => name))].filter((name) => !UNNAMED.test(name))
}

/** Gives the outer definitions of a file whose text holds a name. */
function usersWithin(outer: readonly Definition[], lines: readonly string[]): (name: string) => string[] {
  const texts = outer.map(({ line, end }) => lines.slice(line - 1, end).join(' '))
  return (name) => {
    const word = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`)
    return outer.filter((_, at) => texts[at]!.includes(name) && word.test(texts[at]!)).map((user) => user.name)
  }
}

/** A private helper is used through the definitions that call it. */
function builtOn(changed: readonly string[], usersOf: (name: string) => string[]): Set<string> {
  const names = new Set(changed)
  for (const name of names) if (names.size < MOST_NAMES) for (const user of usersOf(name)) names.add(user)
  return names
}
