import type { Text } from '../../util/walkable.js'
import { NOT_FOUND, findHeredocEnd, findSpanEnd, type PreparedSpan } from './spans.js'

/** Each search for a closer that is not there is wasted, so their number is capped to keep the lexer linear. */
const MAX_MISSES_PER_LINE = 8
const MAX_MULTILINE_MISSES = 32

/** Recognises the comments and literals of one file. */
export class SpanFinder {
  /** The offset past the span that `find` last returned. */
  end = 0
  /** The terminators of the heredocs that were opened on the current line. */
  readonly heredocs: string[] = []
  private missedLineStart = -1
  private missesOnLine = 0
  private multilineMisses = 0

  constructor(
    private readonly text: Text,
    private readonly spansByFirstCode: readonly (readonly PreparedSpan[])[],
  ) {}

  /** The span that opens at offset `at`, which lies in `line`. */
  find(line: string, lineStart: number, at: number): PreparedSpan | undefined {
    if (this.missedLineStart === lineStart && this.missesOnLine >= MAX_MISSES_PER_LINE) return undefined
    const candidates = this.spansByFirstCode[this.text.codes[at]!]!
    for (let index = 0; index < candidates.length; index++) {
      const span = candidates[index]!
      if (!this.hasAt(span.open, at)) continue
      let opener = span.open
      let closer = span.close
      if (span.pattern) {
        span.pattern.lastIndex = at - lineStart
        const match = span.pattern.exec(line)
        if (!match) continue
        opener = match[0]
        if (typeof closer === 'function') closer = closer(match)
      }
      this.end = at + opener.length
      if (typeof closer !== 'string') return span
      if (span.role === 'heredoc') {
        this.heredocs.push(closer)
        return span
      }
      const reach = this.multilineMisses < MAX_MULTILINE_MISSES ? span.reach : 0
      this.end = findSpanEnd(this.text, this.end, span, opener, closer, reach)
      if (this.end !== NOT_FOUND) return span
      this.missesOnLine = this.missedLineStart === lineStart ? this.missesOnLine + 1 : 1
      this.missedLineStart = lineStart
      if (reach > 0) this.multilineMisses++
    }
    return undefined
  }

  /** The row that ends a heredoc opened on `row`. */
  findTerminator(lines: readonly string[], row: number, terminator: string): number {
    if (this.multilineMisses >= MAX_MULTILINE_MISSES) return NOT_FOUND
    const lastRow = findHeredocEnd(lines, row + 1, terminator)
    if (lastRow === NOT_FOUND) this.multilineMisses++
    return lastRow
  }

  private hasAt(open: string, at: number): boolean {
    for (let index = 1; index < open.length; index++) {
      if (this.text.codes[at + index] !== open.charCodeAt(index)) return false
    }
    return true
  }
}
