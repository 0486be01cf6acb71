import type { SourceFile } from '../../../code/files/source-file.js'
import { LineKind } from '../../../syntax/outline.js'
import { firstAccepted } from '../../../util/bisect.js'
import type { LineRange } from '../../../util/lines.js'
import { BRIDGED_LINES, type Excerpt } from './items.js'

/** The lines of a file that windows are cut around. Each list is in order of line. */
export interface Gaps {
  /** Long comments and lists of overloads. */
  asides: readonly LineRange[]
  /** What the session has shown. */
  seen: readonly LineRange[]
}

/** Without blank lines and a notebook's JSON at its edges; undefined when nothing else is there. */
export function trimmed({ outline: { lineKinds } }: SourceFile, { start, end }: LineRange): LineRange | undefined {
  const isFiller = (line: number): boolean =>
    lineKinds[line - 1] === LineKind.blank || lineKinds[line - 1] === LineKind.scaffolding
  while (start <= end && isFiller(start)) start++
  while (end > start && isFiller(end)) end--
  return start <= end ? { start, end } : undefined
}

/** Cuts excerpts around the gaps. What follows a comment comes first, and what stands above it is not shown without it. */
export function cutAround(file: SourceFile, excerpts: readonly Excerpt[], { asides, seen }: Gaps): Excerpt[] {
  if (asides.length + seen.length === 0) return [...excerpts]
  return excerpts.flatMap((excerpt) => {
    const holdsAnchor = ({ start, end }: LineRange): boolean => start <= excerpt.anchor && excerpt.anchor <= end
    const gaps = within(excerpt, asides).filter((aside) => !holdsAnchor(aside))
    const parts = without(excerpt, gaps)
      .flatMap((part) => trimmed(file, part) ?? [])
      .reverse()
    return parts.flatMap((part, at) => {
      const known = within(part, seen).filter(
        ({ start, end }) => end - start >= BRIDGED_LINES || (start === part.start && end === part.end),
      )
      const fresh = without(part, known).flatMap((rest) => trimmed(file, rest) ?? [])
      const leadsTo = parts[at - 1]?.start
      return [...fresh, ...known.map((range) => ({ ...range, isSeen: true }))].map((piece) => ({
        ...excerpt,
        ...piece,
        leadsTo,
      }))
    })
  })
}

/** The parts of some ranges, in order of line and apart from each other, that lie in another. */
export function within({ start, end }: LineRange, ranges: readonly LineRange[]): LineRange[] {
  const parts: LineRange[] = []
  const first = firstAccepted(ranges.length + 1, (at) => ranges[at]!.end >= start)
  for (let at = first; at < ranges.length && ranges[at]!.start <= end; at++)
    parts.push({ start: Math.max(ranges[at]!.start, start), end: Math.min(ranges[at]!.end, end) })
  return parts
}

function without(range: LineRange, gaps: readonly LineRange[]): LineRange[] {
  return [...gaps, { start: range.end + 1, end: range.end }]
    .map(({ start }, at) => ({ start: at === 0 ? range.start : gaps[at - 1]!.end + 1, end: start - 1 }))
    .filter(({ start, end }) => start <= end)
}
