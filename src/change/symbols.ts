import type { Offered } from '../graph/users.js'
import type { LineRange } from '../indexing/chunks.js'
import { WORD } from '../indexing/terms.js'
import { isCode, outlineOf } from '../languages/index.js'
import { isDeclared, ownerNameOf, type Definition } from '../languages/types.js'
import { readBlobs } from '../repo/blobs.js'
import { linesOf, masked, textOf } from '../repo/never-shown/present.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Change } from './hunks.js'

/** What a change touched in one file. */
export interface Symbols {
  /** What other files can import of it: what changed, and what is built on that. */
  offered: Offered
  /** The definitions that changed, methods too, the innermost first. */
  names: string[]
  /** False where the lines are not known, so that any symbol may have changed. */
  isExact: boolean
}

const MOST_NAMES = 60
const DEFAULT_EXPORT = /^(?:export default|module\.exports =) (?:async )?(?:function\*? |class )?([\w$]+)/m

export async function symbolsOfChanges(snapshot: Snapshot, changes: readonly Change[]): Promise<Map<string, Symbols>> {
  const readable = changes.filter(({ path }) => isCode(path) && !snapshot.listing.hiddenBecause(path))
  // What was removed has users too, and only the old text names it.
  const removing = readable.filter(({ diff }) => diff?.hunks.some(({ oldCount }) => oldCount > 0))
  const ids = removing.flatMap(({ diff }) => diff?.oldBlob ?? [])
  const blobs = snapshot.workTree ? await readBlobs(snapshot.workTree, ids).catch(() => undefined) : undefined
  return new Map(
    readable.map(({ path, ranges, diff }) => {
      const old = blobs?.get(diff?.oldBlob ?? '')
      const oldLines = linesOf(masked(path, (old && textOf(path, old)?.text) ?? ''))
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
): Symbols {
  const all = definitionsIn(path, lines)
  const changed = [...touched(all, ranges ?? []), ...before]
  const isExact = changed.length > 0
  const outer = all.filter(({ depth }) => depth === 0)
  const innermost = changed.filter(
    (one) => !changed.some((other) => other.qualifiedName.startsWith(`${one.qualifiedName}.`)),
  )
  const names = namesOf(
    isExact ? [...innermost, ...changed] : [...outer, ...all.filter(({ kind }) => kind === 'method')],
  )
  const importable = (isExact ? changed : outer)
    .flatMap((one) => (one.depth === 0 ? [one.name, ownerNameOf(one) ?? []] : []))
    .flat()
  const offered = new Map(
    [...(isExact ? builtOn(importable, outer, lines) : importable)].slice(0, MOST_NAMES).map((name) => [name, name]),
  )
  const main = DEFAULT_EXPORT.exec(lines.join('\n'))?.[1]
  const isMainKnown = outer.some(({ name }) => name === main)
  if (!isMainKnown || offered.has(main!)) offered.set('default', isMainKnown ? main! : 'default')
  return { offered, names, isExact }
}

function definitionsIn(path: string, lines: readonly string[]): Definition[] {
  return outlineOf(path, lines).definitions.filter((one) => isDeclared(one) || one.kind === 'extension')
}

function touched(definitions: readonly Definition[], ranges: readonly LineRange[]): Definition[] {
  return definitions.filter(({ start, end }) => ranges.some((range) => range.start <= end && start <= range.end))
}

function namesOf(definitions: readonly Definition[]): string[] {
  return [...new Set(definitions.map(({ name }) => name))].filter((name) => !/^__\w+__$|^constructor$/.test(name))
}

/** A private helper is used through the definitions that call it. */
function builtOn(changed: readonly string[], outer: readonly Definition[], lines: readonly string[]): Set<string> {
  const words = outer.map(
    ({ line, end }) =>
      new Set(
        lines
          .slice(line - 1, end)
          .join(' ')
          .match(WORD),
      ),
  )
  const names = new Set(changed)
  for (const name of names)
    outer.forEach((user, at) => names.size < MOST_NAMES && words[at]!.has(name) && names.add(user.name))
  return names
}
