import { BACKSLASH, isWordCharacter, skipSpaces } from './characters.js'
import { mirrorOf, type Span } from './syntax.js'

export interface Position {
  row: number
  column: number
}

/** The position just past the closer of a span whose content starts at `from`. */
export function findSpanEnd(
  lines: readonly string[],
  from: Position,
  span: Span,
  opener: string,
  closer: string,
): Position | undefined {
  const { interpolation, raw, reach = 0 } = span
  const nested = span.nests?.(opener)
  const closerCode = closer.charCodeAt(0)
  const nestedCode = nested === undefined || nested === closer ? -1 : nested.charCodeAt(0)
  const interpolationCode = interpolation?.charCodeAt(0) ?? -1
  let depth = 1
  let { row, column } = from
  let line = lines[row]!
  for (;;) {
    if (column >= line.length) {
      const escapesNewline = column > line.length
      if (++row >= lines.length || (row - from.row > reach && !escapesNewline)) return undefined
      line = lines[row]!
      column = 0
      continue
    }
    const code = line.charCodeAt(column)
    if (code === closerCode && line.startsWith(closer, column)) {
      column += closer.length
      if (span.doubles && line.startsWith(closer, column)) column += closer.length
      else if (--depth === 0) return { row, column }
    } else if (code === nestedCode && line.startsWith(nested!, column)) {
      column += nested!.length
      depth++
    } else if (code === interpolationCode && line.startsWith(interpolation!, column)) {
      const end = findInterpolationEnd(lines, { row, column: column + interpolation!.length }, interpolation!.at(-1)!)
      if (!end) return undefined
      ;({ row, column } = end)
      line = lines[row]!
    } else {
      column += code === BACKSLASH && !raw ? 2 : 1
    }
  }
}

const INTERPOLATION_REACH = 200
const INNER_STRING = /'(?:[^'\\]|\\.){0,80}'|"(?:[^"\\]|\\.){0,80}"/y

/** Counting brackets also steps over strings nested in the embedded code, since their own brackets pair up. */
function findInterpolationEnd(lines: readonly string[], from: Position, bracket: string): Position | undefined {
  const closer = mirrorOf(bracket)
  const limit = Math.min(lines.length, from.row + INTERPOLATION_REACH)
  let depth = 1
  for (let { row, column } = from; row < limit; row++, column = 0) {
    const line = lines[row]!
    for (; column < line.length; column++) {
      const character = line[column]
      if (character === bracket) depth++
      else if (character === closer && --depth === 0) return { row, column: column + 1 }
      else if (character === '\\') column++
      else if ((character === '"' || character === "'") && !isWordCharacter(line.charCodeAt(column - 1))) {
        INNER_STRING.lastIndex = column
        if (INNER_STRING.test(line)) column = INNER_STRING.lastIndex - 1
      }
    }
  }
  return undefined
}

/** The position just past the terminator of a heredoc whose body starts at `firstRow`. */
export function findHeredocEnd(lines: readonly string[], firstRow: number, terminator: string): Position | undefined {
  for (let row = firstRow; row < lines.length; row++) {
    const line = lines[row]!
    const start = skipSpaces(line, 0)
    if (!line.startsWith(terminator, start)) continue
    const column = start + terminator.length
    // PHP lets the statement go on after the terminator.
    if (/^\s*(?:[;,)\]]|$)/.test(line.slice(column, column + 20))) return { row, column }
  }
  return undefined
}
