import { firstAccepted } from '../../../util/bisect.js'
import { sumOf } from '../../../util/collections.js'
import type { LineRange } from '../../../util/lines.js'
import { clipLine, LONGEST_SHOWN_LINE } from '../../../util/text.js'

/** One hunk of a file under review, by the lines that are on disk. */
export interface HunkMarks {
  /** The line that the removed ones stood before. */
  before: number
  removed: readonly string[]
  /** How many lines were added from there on. */
  added: number
}

export interface WindowMarks {
  /** Under review: the lines of the window that the change added; absent when none. */
  added?: LineRange[]
  /** Under review: what it removed, each with the line that it stood before; absent when none. */
  removed?: { before: number; text: string }[]
}

/** More of one hunk are only counted, so that a large removal cannot crowd its replacement out. */
const MOST_REMOVED_LINES = 25

/** What a change did within a window. `hunks` are in order of line. */
export function marksIn(hunks: readonly HunkMarks[], { start, end }: LineRange): WindowMarks {
  const [added, removed]: [LineRange[], NonNullable<WindowMarks['removed']>] = [[], []]
  const first = firstAccepted(hunks.length + 1, (at) => hunks[at]!.before + hunks[at]!.added >= start)
  for (let at = first; at < hunks.length && hunks[at]!.before <= end + 1; at++) {
    const hunk = hunks[at]!
    const own = { start: Math.max(hunk.before, start), end: Math.min(hunk.before + hunk.added - 1, end) }
    if (own.start <= own.end) added.push(own)
    const text = hunk.removed.slice(0, MOST_REMOVED_LINES).map((line) => clipLine(line, LONGEST_SHOWN_LINE))
    if (text.length > 0 && hunk.before >= start && (hunk.before <= end || hunk.added === 0))
      removed.push({ before: hunk.before, text: text.join('\n') })
  }
  return { ...(added.length > 0 && { added }), ...(removed.length > 0 && { removed }) }
}

export function countMarked({ added = [], removed = [] }: WindowMarks): number {
  return sumOf(added, ({ start, end }) => end - start + 1) + sumOf(removed, ({ text }) => text.split('\n').length)
}
