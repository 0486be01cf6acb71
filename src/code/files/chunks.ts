import { dialectOf } from '../../languages/lookup.js'
import { LineKind, type Outline } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'
import { isMarkup } from './roles.js'

export const MOST_LINES = 30
const FEWEST_LINES = 4

/** Whether a file's definitions count only where one is asked for by name. Selectors and keys are too many to say what it is about. */
export function isKnownByText(path: string): boolean {
  return dialectOf(path)?.isData === true || isMarkup(path)
}

/** The chunks that the index has of a file. */
export function indexedChunksOf(path: string, outline: Outline): LineRange[] {
  return chunksOf(isKnownByText(path) ? { ...outline, definitions: [] } : outline)
}

/** Cuts a file at its definitions into ranges of at most `most` lines, which together cover every line. */
export function chunksOf({ definitions, lineKinds }: Outline, most = MOST_LINES): LineRange[] {
  const lineCount = lineKinds.length
  const cuts = new Uint8Array(lineCount + 2)
  for (const { kind, start, end } of definitions) {
    if ((kind === 'value' || kind === 'key') && end - start < FEWEST_LINES) continue
    cuts[start] = 1
    let after = end + 1
    // Blank lines stay with what they follow.
    while (lineKinds[after - 1] === LineKind.blank) after++
    cuts[after] = 1
  }
  const chunks: LineRange[] = []
  let start = 1
  for (let line = 2; line <= lineCount + 1; line++) {
    if (line <= lineCount && (cuts[line] === 0 || line - start < FEWEST_LINES)) continue
    splitEvenly(start, line - 1, most, lineKinds, chunks)
    start = line
  }
  return chunks
}

function splitEvenly(from: number, to: number, most: number, lineKinds: Uint8Array, into: LineRange[]): void {
  let start = from
  while (to - start >= most) {
    const remaining = to - start + 1
    const even = start + Math.ceil(remaining / Math.ceil(remaining / most)) - 1
    const end = nearestBlank(lineKinds, even, start + most - 1) ?? even
    into.push({ start, end })
    start = end + 1
  }
  into.push({ start, end: to })
}

function nearestBlank(lineKinds: Uint8Array, line: number, last: number): number | undefined {
  for (let distance = 0; distance <= 5; distance++) {
    if (line + distance <= last && lineKinds[line + distance - 1] === LineKind.blank) return line + distance
    if (lineKinds[line - distance - 1] === LineKind.blank) return line - distance
  }
  return undefined
}
