import { fencesOf, findHeadings } from './scanner.js'

const STARTS_BLOCK = /^\s*(?:$|#{1,6} |[-*+] |\d+[.)] |\||`{3}|~{3})/
const ENDS_SENTENCE = /[.!?。][)*_`"']*\s*$/
const LEADS_ON = /^\s*$|^#{1,6} |:\**\s*$/

/** With the line ends of an old Mac, and the no-break spaces of text pasted from a page, made plain. */
export function tidied(text: string): string {
  return (text.includes('\n') ? text : text.replaceAll('\r', '\n')).replaceAll('\u00a0', ' ')
}

/**
 * At most `count` lines, ending where a reader would: not inside a sentence, a heading or an empty code block.
 * A fence that is open at the end is closed, or it would swallow what is printed next.
 */
export function leadingMarkdown(lines: readonly string[], count: number): { kept: string[]; omitted: number } {
  const fences = fencesOf(lines.slice(0, count))
  const endsWell = (end: number): boolean => {
    const last = lines[end - 1]!
    if (fences[end - 1]) return Boolean(fences[end - 2])
    return !LEADS_ON.test(last) && (ENDS_SENTENCE.test(last) || STARTS_BLOCK.test(lines[end]!))
  }
  let end = fences.length
  // Text without sentences, such as a log, is cut where the room ends.
  if (end < lines.length)
    end = [0, 1, 2, 3, 4, 5, 6].map((back) => end - back).find((at) => at === 0 || endsWell(at)) ?? end
  const open = fences[end - 1]
  return { kept: [...lines.slice(0, end), ...(open ? [open] : [])], omitted: lines.length - end }
}

/** Without HTML comments, which no reader sees, and without blank lines at the ends or in a row. Code stays as it is. */
export function visibleLines(lines: readonly string[]): string[] {
  const fences = fencesOf(lines)
  const visible: string[] = []
  let inComment = false
  lines.forEach((line, row) => {
    const isCode = Boolean(fences[row - 1])
    if (inComment || (!isCode && line.trimStart().startsWith('<!--'))) {
      const end = line.indexOf('-->')
      inComment = end < 0
      if (!inComment && line.slice(end + 3).trim()) visible.push(line.slice(end + 3).trim())
    } else if (isCode || line.trim() || visible.at(-1)?.trim()) visible.push(line)
  })
  while (visible.at(-1)?.trim() === '') visible.pop()
  return visible
}

/** The text as a part of a section: its headings are all of the third level or lower. */
export function underSection(lines: readonly string[]): string[] {
  const lowered = [...lines]
  const underlines = new Set<number>()
  for (const { name, level, row } of findHeadings(lines)) {
    if (!lines[row]!.trimStart().startsWith('#')) underlines.add(row + 1)
    lowered[row] = `${'#'.repeat(Math.min(Math.max(level + 1, 3), 6))} ${name}`
  }
  return lowered.filter((_, row) => !underlines.has(row))
}
