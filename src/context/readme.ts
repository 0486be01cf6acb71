import type { LineRange } from '../indexing/chunks.js'

const MOST_LINES = 24
const LINES_READ = 150

const DECORATIONS = [
  // Badges and logos, in Markdown, HTML and reStructuredText.
  /^\s*(?:\[?!\[|<(?:a|img|source|picture)\b|\.\. |:[\w-]+:|\|\w[\w-]*\|(?: |$))/,
  // Tags without text.
  /^\s*(?:<[^<>]*>\s*)+$/,
  // Link definitions, and the entries of a table of contents.
  /^\s*(?:\[[^\]]+\]: |(?:[-*+] |\d+\. )?\[[^\]]*\]\(#)/,
]

/** Four words in a row, or a run of a script without spaces. */
const SENTENCE = /\p{L}(?:,? \p{L}+){3}|\p{Lo}{8}/u

/** The first passages of a README that say something. Failing any, its first lines. */
export function introductionOf(lines: readonly string[]): LineRange[] {
  const passages: LineRange[] = []
  let room = MOST_LINES
  let start = 1
  const last = Math.min(lines.length, LINES_READ)
  for (let line = 1; line <= last + 1 && room > 0; line++) {
    if (line <= last && !DECORATIONS.some((decoration) => decoration.test(lines[line - 1]!))) continue
    const end = lastTextLine(lines, start, Math.min(line - 1, start + room - 1))
    if (lines.slice(start - 1, end).some((text) => !text.startsWith('#') && SENTENCE.test(text))) {
      passages.push({ start, end })
      room -= end - start + 1
    }
    start = line + 1
  }
  return passages.length > 0 ? passages : [{ start: 1, end: Math.min(MOST_LINES, lines.length) }]
}

/** A heading at the end of a passage belongs to what was left out. */
function lastTextLine(lines: readonly string[], start: number, end: number): number {
  while (end >= start && /^\s*$|^#+ /.test(lines[end - 1]!)) end--
  return end
}
