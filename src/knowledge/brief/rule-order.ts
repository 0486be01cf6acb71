import { fencesOf } from '../../languages/markdown.js'

const DIRECTIVE =
  /\b(?:must|never|always|do not|don't|avoid|prefer|should|required?|only|before|instead|ask first|forbidden)\b|^[ \t]*(?:[-*+]|\d+\.) \W{0,4}(?:use|run|keep|no|add|write|follow|put|make)\b/gim

/** In characters. It keeps a passage of one short line from seeming the densest. */
const LEAST_SIZE = 200
const LONGEST_OPENING = 400

/** What a word of the focus counts for, in directives. */
const FOCUS_WORD = 10

/**
 * The rows of a rule file in the order in which they get room. Such files tend to open with a tour of the repository,
 * so the passages that tell the reader what to do, or are about the focus, go ahead. Headings are in `###` form.
 */
export function rowsByWorth(lines: readonly string[], focusWords: string): number[] {
  const fences = fencesOf(lines)
  const passages: number[][] = [[]]
  let hasText = false
  lines.forEach((line, row) => {
    // A heading with no text of its own stays with the passage below it.
    if (line.startsWith('#') && !fences[row] && hasText) {
      passages.push([])
      hasText = false
    }
    passages.at(-1)!.push(row)
    hasText ||= /^[^#]/.test(line)
  })
  const words = focusWords.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? []
  const worthOf = (rows: readonly number[]): number => {
    const text = rows.map((row) => lines[row]).join('\n')
    if (rows[0] === 0 && !text.startsWith('#') && text.length <= LONGEST_OPENING) return Number.MAX_VALUE
    const prose = rows.flatMap((row) => (fences[row] ? [] : [lines[row]])).join('\n')
    const onFocus = words.filter((word) => text.toLowerCase().includes(word)).length
    return ((prose.match(DIRECTIVE)?.length ?? 0) + FOCUS_WORD * onFocus) / Math.max(text.length, LEAST_SIZE)
  }
  return passages
    .map((rows) => ({ rows, worth: worthOf(rows) }))
    .sort((a, b) => b.worth - a.worth)
    .flatMap(({ rows }) => rows)
}
