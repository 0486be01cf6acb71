import type { Scanner } from '../../syntax/outline.js'
import { isBlank, MAX_COLUMNS, skipSpaces } from '../../syntax/scanner/characters.js'
import { boundsOf, outlineOfHeadings, type Heading } from '../../syntax/scanner/prose.js'
import { rowAfterFrontMatter } from './front-matter.js'

const FENCE = /^(?:[-*+] |\d+\. )?(`{3,}(?=[^`]*$)|~{3,})/
const ATX_HEADING = /^ {0,3}(#{1,6})[ \t](.*)/
const UNDERLINE = /^ {0,3}(?:=+|-+)\s*$/
const NOT_A_TITLE = /^(?: {4}|\t| {0,3}(?:[#>|<]|[-*+] |\d+\. |[-=]+\s*$))/

/** Drops the closing hashes and an explicit anchor. */
function titleOf(text: string): string {
  return text
    .trim()
    .replace(/(?:^| )#+$| \{ ?#[^{}]*\}$/, '')
    .trimEnd()
}

function closes(fence: string, text: string): boolean {
  return text.startsWith(fence) && isBlank(text.replaceAll(fence[0]!, ''))
}

function unquoted(line: string): string {
  return line.slice(0, MAX_COLUMNS).replace(/^[\s>]+/, '')
}

/** For each line, the fence that is open after it; empty outside code. */
export function fencesOf(lines: readonly string[]): string[] {
  let fence = ''
  return lines
    .map(unquoted)
    .map((text) => (fence = fence ? (closes(fence, text) ? '' : fence) : (FENCE.exec(text)?.[1] ?? '')))
}

/** The lines with spaces in place of code: fenced, indented and inline. */
export function proseOf(lines: readonly string[]): string[] {
  const blank = (code: string): string => ' '.repeat(code.length)
  const fences = fencesOf(lines)
  let mayIndent = true
  return lines.map((line, row) => {
    const isIndented = mayIndent && /^(?: {4}|\t)/.test(line)
    mayIndent = isIndented || unquoted(line) === ''
    return fences[row - 1] || fences[row] || isIndented ? blank(line) : line.replace(/(`{1,3}).{1,400}?\1/g, blank)
  })
}

export function findHeadings(lines: readonly string[], fromRow = 0): Heading[] {
  const headings: Heading[] = []
  let fence = ''
  let inComment = false
  let paragraphRow = -1
  for (let row = fromRow; row < lines.length; row++) {
    const line = lines[row]!.slice(0, MAX_COLUMNS)
    const text = line.slice(skipSpaces(line, 0))
    const firstRow = paragraphRow
    paragraphRow = -1
    if (fence) {
      if (closes(fence, text)) fence = ''
    } else if (inComment || text.startsWith('<!--')) {
      inComment = !lines[row]!.includes('-->')
    } else if (text !== '' && !(fence = FENCE.exec(text)?.[1] ?? '')) {
      const atx = ATX_HEADING.exec(line)
      if (atx) {
        headings.push({ name: titleOf(atx[2]!), level: atx[1]!.length, row, firstRow: row })
      } else if (firstRow >= 0 && UNDERLINE.test(line)) {
        const title = lines[firstRow]!.slice(0, MAX_COLUMNS)
        if (NOT_A_TITLE.test(title)) continue
        headings.push({ name: titleOf(title), level: text[0] === '=' ? 1 : 2, row: firstRow, firstRow })
      } else {
        paragraphRow = firstRow < 0 ? row : firstRow
      }
    }
  }
  return headings.filter((heading) => heading.name !== '')
}

const COMMENT = /<!--(?:(?!<!--)[^]){0,4000}?-->|\{\/\*(?:(?!\{\/\*).)*?\*\/\}/g

export const markdownScanner: Scanner = {
  outline: (lines) => outlineOfHeadings(lines, findHeadings(lines, rowAfterFrontMatter(lines))),
  comments: (lines) => boundsOf(proseOf(lines), COMMENT),
}
