import type { Text } from '../../util/walkable.js'
import { BACKSLASH, BACKTICK, DOUBLE_QUOTE, NEWLINE, SINGLE_QUOTE, isWordCharacter, skipSpaces } from './characters.js'
import { END_OF_LINE, mirrorOf, type LiteralSpan } from './syntax.js'

export const NOT_FOUND = -1

/** A span with every field present, since the lexer reads objects of one shape much faster. */
export interface PreparedSpan {
  open: string
  pattern: LiteralSpan['pattern']
  close: LiteralSpan['close']
  role: LiteralSpan['role']
  nests: LiteralSpan['nests']
  interpolation: string
  reach: number
  raw: boolean
  doubles: boolean
}

export function prepareSpan(span: LiteralSpan): PreparedSpan {
  const { open, pattern, close, role, nests, interpolation = '', raw = false, doubles = false } = span
  return { open, pattern, close, role, nests, interpolation, reach: Math.min(span.reach ?? 0, 1e9), raw, doubles }
}

/** The offset just past the closer of a span whose content starts at `from`. */
export function findSpanEnd(
  text: Text,
  from: number,
  span: PreparedSpan,
  opener: string,
  closer: string,
  reach: number,
): number {
  const { string, codes } = text
  if (closer === END_OF_LINE) return string.indexOf(END_OF_LINE, from)
  const { interpolation } = span
  const nested = span.nests?.(opener) ?? closer
  const closerCode = closer.charCodeAt(0)
  const nestedCode = nested.charCodeAt(0)
  const interpolationCode = interpolation === '' ? closerCode : interpolation.charCodeAt(0)
  let linesLeft = reach
  let depth = 1
  for (let at = from; at < codes.length; at++) {
    const code = codes[at]!
    if (code !== closerCode && code !== BACKSLASH && code !== nestedCode && code !== interpolationCode) {
      if (code === NEWLINE && linesLeft-- === 0) break
    } else if (code === closerCode && (closer.length === 1 || string.startsWith(closer, at))) {
      at += closer.length - 1
      if (span.doubles && string.startsWith(closer, at + 1)) at += closer.length
      else if (--depth === 0) return at + 1
    } else if (code === nestedCode && string.startsWith(nested, at)) {
      at += nested.length - 1
      depth++
    } else if (interpolation !== '' && string.startsWith(interpolation, at)) {
      at = findInterpolationCloser(text, at + interpolation.length, interpolation.at(-1)!, reach > 0)
      if (at === NOT_FOUND) break
    } else if (code === BACKSLASH && !span.raw) {
      at++
    }
  }
  return NOT_FOUND
}

const MAX_INTERPOLATION_LENGTH = 8000
const INNER_STRING = /'(?:[^'\\\n]|\\.){0,80}'|"(?:[^"\\\n]|\\.){0,80}"/y

/** The offset of the bracket that closes the embedded code which starts at `from`. */
function findInterpolationCloser({ string, codes }: Text, from: number, bracket: string, spansLines: boolean): number {
  const opener = bracket.charCodeAt(0)
  const closer = mirrorOf(bracket).charCodeAt(0)
  const limit = Math.min(codes.length, from + MAX_INTERPOLATION_LENGTH)
  // The open brackets, and the backticks of templates nested in the code.
  const open = [opener]
  for (let at = from; at < limit; at++) {
    const code = codes[at]
    if (code === BACKSLASH) at++
    else if (code === NEWLINE && !spansLines) break
    else if (open.at(-1) === BACKTICK) {
      if (code === BACKTICK) open.pop()
      else if (code === opener && string[at - 1] === '$') open.push(opener)
    } else if (code === opener || code === BACKTICK) open.push(code)
    else if (code === closer) {
      open.pop()
      if (open.length === 0) return at
    } else if ((code === DOUBLE_QUOTE || code === SINGLE_QUOTE) && !isWordCharacter(codes[at - 1]!)) {
      INNER_STRING.lastIndex = at
      if (INNER_STRING.test(string)) at = INNER_STRING.lastIndex - 1
    }
  }
  return NOT_FOUND
}

/** PHP lets the statement go on after the terminator. */
const AFTER_TERMINATOR = /^\s*(?:[;,)\]]|$)/

/** The row of the terminator of a heredoc whose body starts at `firstRow`. */
export function findHeredocEnd(lines: readonly string[], firstRow: number, terminator: string): number {
  for (let row = firstRow; row < lines.length; row++) {
    const line = lines[row]!
    const start = skipSpaces(line, 0)
    if (line.startsWith(terminator, start) && AFTER_TERMINATOR.test(line.slice(start + terminator.length))) return row
  }
  return NOT_FOUND
}
