import type { SourceFile } from '../../../code/files/source-file.js'
import type { Reason } from '../../../ranking/reasons.js'
import { firstAccepted } from '../../../util/bisect.js'
import type { LineRange } from '../../../util/lines.js'
import { clipLine, LONGEST_LISTED_LINE, LONGEST_SHOWN_LINE } from '../../../util/text.js'
import { marksIn, type HunkMarks, type WindowMarks } from './marks.js'

export interface Window extends LineRange, WindowMarks {
  /** The definition that the window was chosen for. */
  symbol?: string
  /** Exactly the lines from `start` to `end`, apart from masked secrets and clipped long lines. */
  text: string
}

export interface OutlineEntry extends LineRange {
  symbol: string
}

export interface Pointer extends LineRange {
  symbol?: string
}

export interface Item {
  path: string
  reasons: Reason[]
  /** In order of line. A file that earned no room has one window of one line, or a pointer; an empty or deleted file has none. */
  windows: Window[]
  /** With a session: lines that belong in the answer, that it has shown, and that have not changed since. */
  seen?: Pointer[]
  /** With the `plan` stage, and for a large folder in focus when there is no task. */
  outline?: OutlineEntry[]
  /** The file was deleted by the change under review. */
  deleted?: true
}

/** A part of a file that could be shown. */
export interface Excerpt extends LineRange {
  /** Roughly, the chance that it is what the task needs if its file is. */
  value: number
  /** The most telling line of the excerpt, or of the one that it was cut from. */
  anchor: number
  symbol: string | undefined
  /** A line that has to be in the answer before this is: the first of the body, for a signature. */
  leadsTo?: number
  /** The session has shown it. */
  isSeen?: boolean
}

/** A file that could be in the answer. */
export interface PackCandidate {
  file: SourceFile
  reasons: Reason[]
  /** Roughly, the chance that it is the file that the task needs. */
  weight: number
  /** `pinned` files are listed before anything else gets room; `listed` ones when the budget is not tight. */
  standing: 'pinned' | 'listed' | 'optional'
  /** Best first. The first one's anchor stands for the file when nothing more is shown. */
  excerpts: Excerpt[]
  /** What the file may grow into, beyond its one line. */
  shows: 'source' | 'outline' | 'line'
  deleted?: true
  /** Under review: its hunks. */
  marks?: readonly HunkMarks[]
  /** What the session has shown of the file, in order of line. */
  seen?: readonly LineRange[]
}

/** What of an offer is in the answer. */
export interface PackSelection {
  /** The chosen excerpts, in order of line. None touches another. */
  excerpts: Excerpt[]
  /** The same, for those that are only pointed to. */
  pointers: Excerpt[]
  outline: OutlineEntry[]
  lineLength: number
}

/** Showing the few lines between two excerpts costs less than a second window's heading. */
export const BRIDGED_LINES = 3

export function itemOf(
  { file, reasons, excerpts: [best], deleted, marks, seen = [] }: PackCandidate,
  { excerpts, pointers, outline, lineLength }: PackSelection,
): Item {
  const windows = excerpts.map((excerpt): Window => ({
    ...windowOf(file, excerpt, LONGEST_SHOWN_LINE),
    ...(marks && marksIn(marks, excerpt)),
  }))
  const pointed = pointers.map(pointerTo)
  if (windows.length + pointed.length === 0 && best) {
    const line = { ...best, start: best.anchor, end: best.anchor, symbol: file.enclosing(best.anchor)?.qualifiedName }
    const { added } = marksIn(marks ?? [], line)
    if (seen.some(({ start, end }) => start <= best.anchor && best.anchor <= end)) pointed.push(pointerTo(line))
    else windows.push({ ...windowOf(file, line, lineLength), ...(added && { added }) })
  }
  return {
    path: file.path,
    reasons,
    windows,
    ...(pointed.length > 0 && { seen: pointed }),
    ...(outline.length > 0 && { outline: outline.toSorted((a, b) => a.start - b.start) }),
    ...(deleted && { deleted }),
  }
}

/** Of excerpts in order of line, those that another one would join: the position of the first, and how many. */
export function touching(
  excerpts: readonly Excerpt[],
  { start, end, isSeen }: Excerpt,
): { first: number; count: number } {
  // A pointer must not claim a line that was never shown.
  const reach = 1 + (isSeen ? 0 : BRIDGED_LINES)
  const first = firstAccepted(excerpts.length + 1, (at) => excerpts[at]!.end + reach >= start)
  let count = 0
  while (first + count < excerpts.length && excerpts[first + count]!.start <= end + reach) count++
  return { first, count }
}

/** Puts an excerpt in its place, joined with those that it touches. The joined one is named after the most valuable. */
export function insertMerging(excerpts: Excerpt[], excerpt: Excerpt): void {
  const { first, count } = touching(excerpts, excerpt)
  const joined = [...excerpts.slice(first, first + count), excerpt]
    .sort((a, b) => a.start - b.start)
    .reduce((last, next) => {
      const [better, other] = next.value > last.value ? [next, last] : [last, next]
      return { ...better, symbol: better.symbol ?? other.symbol, start: last.start, end: Math.max(last.end, next.end) }
    })
  excerpts.splice(first, count, joined)
}

function windowOf(file: SourceFile, excerpt: Excerpt, lineLength: number): Window {
  const lines = file.lines.slice(excerpt.start - 1, excerpt.end)
  return { ...pointerTo(excerpt), text: lines.map((line) => clipLine(line, lineLength)).join('\n') }
}

function pointerTo({ start, end, symbol }: Excerpt): Pointer {
  return { start, end, ...(symbol !== undefined && { symbol: clipLine(symbol, LONGEST_LISTED_LINE) }) }
}
