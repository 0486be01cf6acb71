import { firstAccepted } from './bisect.js'

/** Lines are 1-based and inclusive. */
export interface LineRange {
  start: number
  end: number
}

/** Only `\n` ends a line, as for git. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export function lineAt(text: string, offset: number): number {
  let line = 1
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++
  return line
}

/** Tells whether a range shares a line with any of the given ones, in the time of one binary search. */
export function overlapping(ranges: readonly LineRange[]): (range: LineRange) => boolean {
  const sorted = ranges.toSorted((a, b) => a.start - b.start)
  let farthest = 0
  const ends = sorted.map(({ end }) => (farthest = Math.max(farthest, end)))
  return ({ start, end }) =>
    (sorted[firstAccepted(sorted.length + 1, (at) => ends[at]! >= start)]?.start ?? Infinity) <= end
}
