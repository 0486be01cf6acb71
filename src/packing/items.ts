import type { LineRange } from '../indexing/chunks.js'
import { clipLine, LONGEST_LISTED_LINE, LONGEST_SHOWN_LINE } from '../receipt/clip.js'
import type { Reason } from '../retrieval/reasons.js'
import type { SourceFile } from './source-file.js'

export interface Window extends LineRange {
  /** The definition that the window was chosen for. */
  symbol?: string
  /** Exactly the lines from `start` to `end`, apart from masked secrets and clipped long lines. */
  text: string
}

export interface OutlineEntry extends LineRange {
  symbol: string
}

export interface Item {
  path: string
  reasons: Reason[]
  /** In order of line. A file that earned no room has one window of one line; an empty or deleted file has none. */
  windows: Window[]
  /** With the `plan` stage, and for a large folder in focus when there is no task. */
  outline?: OutlineEntry[]
  /** With the `review` stage. */
  deleted?: true
}

/** A part of a file that could be shown. */
export interface Excerpt extends LineRange {
  /** Roughly, the chance that it is what the task needs if its file is. */
  value: number
  /** Its most telling line. */
  anchor: number
  symbol: string | undefined
}

/** A file that could be in the answer. */
export interface Offer {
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
}

/** What of an offer is in the answer. */
export interface Selection {
  excerpts: readonly Excerpt[]
  outline: readonly OutlineEntry[]
  lineLength: number
}

/** Showing the few lines between two excerpts costs less than a second window's heading. */
const BRIDGED_LINES = 3

export function itemOf(
  { file, reasons, excerpts: [best], deleted }: Offer,
  { excerpts, outline, lineLength }: Selection,
): Item {
  const windows = merged(excerpts).map((excerpt) => windowOf(file, excerpt, LONGEST_SHOWN_LINE))
  if (windows.length === 0 && best) {
    const symbol = file.enclosing(best.anchor)?.qualifiedName
    windows.push(windowOf(file, { ...best, start: best.anchor, end: best.anchor, symbol }, lineLength))
  }
  return {
    path: file.path,
    reasons,
    windows,
    ...(outline.length > 0 && { outline: outline.toSorted((a, b) => a.start - b.start) }),
    ...(deleted && { deleted }),
  }
}

/** Joins excerpts that touch. The joined one is named after the more valuable. */
export function merged(excerpts: readonly Excerpt[]): Excerpt[] {
  const joined: Excerpt[] = []
  for (const excerpt of excerpts.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1)
    if (!last || excerpt.start > last.end + BRIDGED_LINES + 1) {
      joined.push(excerpt)
      continue
    }
    const [better, other] = excerpt.value > last.value ? [excerpt, last] : [last, excerpt]
    joined[joined.length - 1] = {
      ...better,
      symbol: better.symbol ?? other.symbol,
      start: last.start,
      end: Math.max(last.end, excerpt.end),
    }
  }
  return joined
}

function windowOf(file: SourceFile, { start, end, symbol }: Excerpt, lineLength: number): Window {
  const text = file.lines
    .slice(start - 1, end)
    .map((line) => clipLine(line, lineLength))
    .join('\n')
  return { start, end, ...(symbol !== undefined && { symbol: clipLine(symbol, LONGEST_LISTED_LINE) }), text }
}
