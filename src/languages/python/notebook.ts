import { LineKind, type Outline } from '../../syntax/outline.js'
import { isBlank } from '../../syntax/scanner/characters.js'
import { pythonScanner } from './scanner.js'

interface Cell {
  type?: string
  /** The 0-based row of the first source line. */
  firstRow: number
  source: string[]
}

const CELL_KEY = /^\s*"(cell_type|source|input)":\s*(?:"(\w+)"|\[\s*$)/

/** One entry of a JSON array of strings, without its newline. */
function decodeSourceLine(line: string): string | undefined {
  const text = line.trim()
  if (!text.startsWith('"')) return undefined
  try {
    return (JSON.parse(text.endsWith(',') ? text.slice(0, -1) : text) as string).trimEnd()
  } catch {
    return undefined
  }
}

/** Reads by line rather than as JSON, which would lose the line numbers and fail on blanked outputs. */
function findCells(lines: readonly string[]): Cell[] {
  const cells: Cell[] = []
  let cell: Cell = { firstRow: 0, source: [] }
  for (let row = 0; row < lines.length; row++) {
    const key = CELL_KEY.exec(lines[row]!)
    if (!key) continue
    // The keys of a cell come in any order, so a cell ends when one of them comes again.
    const isType = key[1] === 'cell_type'
    if (cells.length === 0 || (isType ? cell.type !== undefined : cell.firstRow > 0)) {
      cell = { firstRow: 0, source: [] }
      cells.push(cell)
    }
    if (isType) {
      cell.type = key[2]
      continue
    }
    cell.firstRow = row + 1
    for (let text; (text = decodeSourceLine(lines[row + 1] ?? '')) !== undefined; row++) cell.source.push(text)
  }
  return cells
}

/** Each cell is scanned alone, so that an unfinished one cannot run into the next. */
export function outlineNotebook(lines: readonly string[]): Outline {
  const lineKinds = Uint8Array.from(lines, (line) => (isBlank(line) ? LineKind.blank : LineKind.scaffolding))
  const definitions = findCells(lines).flatMap(({ type, firstRow, source }) => {
    if (type !== 'code') {
      lineKinds.set(
        source.map((line) => (line === '' ? LineKind.blank : LineKind.comment)),
        firstRow,
      )
      return []
    }
    const outline = pythonScanner.outline(source)
    lineKinds.set(outline.lineKinds, firstRow)
    return outline.definitions.map((definition) => ({
      ...definition,
      line: definition.line + firstRow,
      start: definition.start + firstRow,
      end: definition.end + firstRow,
    }))
  })
  return { definitions, lineKinds }
}
