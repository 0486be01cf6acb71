import type { Scanner } from '../../syntax/outline.js'
import { isBlank, MAX_COLUMNS, SPACE } from '../../syntax/scanner/characters.js'
import { boundsOf, outlineOfHeadings, type Heading } from '../../syntax/scanner/prose.js'

const ADORNMENT = /^([!-/:-@[-`{-~])\1+\s*$/

/** Authors often stop an underline short of a long title, and docutils accepts that from this length. */
const SUFFICIENT_UNDERLINE = 4

function adornmentOf(line: string | undefined): string | undefined {
  return line === undefined ? undefined : ADORNMENT.exec(line.slice(0, MAX_COLUMNS))?.[1]
}

function findHeadings(lines: readonly string[]): Heading[] {
  const headings: Heading[] = []
  // A style's level is the order in which the document first uses it.
  const styles: string[] = []
  let freeRow = 0
  for (let row = 0; row + 1 < lines.length; row++) {
    const adornment = adornmentOf(lines[row + 1])
    if (!adornment || row < freeRow) continue
    const line = lines[row]!
    const name = line.slice(0, MAX_COLUMNS).trim()
    if (name === '' || adornmentOf(line) || lines[row + 1]!.length < Math.min(name.length, SUFFICIENT_UNDERLINE))
      continue
    const isOverlined = row > freeRow && adornmentOf(lines[row - 1]) === adornment
    const startsBlock = row === freeRow || isBlank(lines[row - 1]!) || lines[row - 1]!.startsWith('.. ')
    if (!isOverlined && (!startsBlock || line.charCodeAt(0) <= SPACE)) continue
    const style = isOverlined ? adornment + adornment : adornment
    if (!styles.includes(style)) styles.push(style)
    headings.push({ name, level: styles.indexOf(style) + 1, row, firstRow: isOverlined ? row - 1 : row })
    freeRow = row + 2
  }
  return headings
}

export const restructuredtextScanner: Scanner = {
  outline: (lines) => outlineOfHeadings(lines, findHeadings(lines)),
  comments: (lines) => boundsOf(lines, /^\.\. (?![\w-]+::).*/gm),
}
