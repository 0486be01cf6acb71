import { MAX_COLUMNS } from './characters.js'

export const LineRole = {
  blank: 0,
  code: 1,
  comment: 2,
  /** A docstring's first line, which unlike a comment belongs to the block around it. */
  docstring: 3,
  /** A later line of a string, with no code on it. */
  text: 4,
  /** Code that carries on from the line above, after a string or a backslash. Its indentation means nothing. */
  continuation: 5,
  directive: 6,
} as const

/** A file's lines with what the lexer learnt about each. Rows are 0-based. */
export interface LexedFile {
  lines: readonly string[]
  roles: Int32Array
  indents: Int32Array
  /** The columns between which the code lies, without the comments around it. */
  starts: Int32Array
  ends: Int32Array
  /** How many brackets are open where the line starts. */
  depths: Int32Array
  /** The character code of the innermost of them. */
  brackets: Int32Array
}

export function emptySource(lines: readonly string[]): LexedFile {
  const count = lines.length
  // Allocating a buffer costs more than lexing a short file, so the columns share one.
  const buffer = new Int32Array(count * 6)
  const column = (index: number): Int32Array => buffer.subarray(index * count, (index + 1) * count)
  return {
    lines,
    roles: column(0),
    indents: column(1),
    starts: column(2),
    ends: column(3),
    depths: column(4),
    brackets: column(5),
  }
}

export function codeAt(source: LexedFile, row: number): string {
  const start = source.starts[row]!
  return source.lines[row]!.slice(start, Math.min(source.ends[row]!, start + MAX_COLUMNS))
}

export function firstCodeAt(source: LexedFile, row: number): number {
  return source.lines[row]!.charCodeAt(source.starts[row]!)
}

export function lastCodeAt(source: LexedFile, row: number): number {
  return source.lines[row]!.charCodeAt(source.ends[row]! - 1)
}
