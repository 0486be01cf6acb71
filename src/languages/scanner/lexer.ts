import { OpenBrackets } from './brackets.js'
import { BACKSLASH, COLON, HASH, SPACE, TAB, isBlank, isClosingBracket, skipSpaces, skipWord } from './characters.js'
import { Role, emptySource, type Source } from './source.js'
import { findHeredocEnd, findSpanEnd, type Position } from './spans.js'
import { END_OF_LINE, type Span, type Syntax } from './syntax.js'

const PLAIN = 0
const OPENS_BRACKET = 1
const CLOSES_BRACKET = 2
const MAY_OPEN_SPAN = 4

const BYTE_ORDER_MARK = 0xfeff

/** Each search for a closer that is not there is wasted, so their number is capped to keep the lexer linear. */
const MAX_MISSES_PER_LINE = 8
const MAX_LONG_MISSES = 32

/** Returns a function that tells code from comments and strings, and tracks brackets. */
export function createLexer(syntax: Syntax): (lines: readonly string[]) => Source {
  const classes = new Uint8Array(128)
  for (const bracket of '([{') classes[bracket.charCodeAt(0)] = OPENS_BRACKET
  for (const bracket of ')]}') classes[bracket.charCodeAt(0)] = CLOSES_BRACKET
  for (const span of syntax.spans) classes[span.open.charCodeAt(0)]! |= MAY_OPEN_SPAN
  return (lines) => {
    const trusting = new Lexer(lines, syntax, classes, false)
    return trusting.run().pairedUp ? trusting.source : new Lexer(lines, syntax, classes, true).run().source
  }
}

/** Whether the code before a string, if any, is just the `r` or `u` that marks its flavour. */
function isOnlyPrefix(line: string, start: number, column: number): boolean {
  return start < 0 || (column === start + 1 && 'ru'.includes(line[start]!))
}

class Lexer {
  readonly source: Source
  private readonly brackets = new OpenBrackets()
  private row = 0
  /** Where the last span that matched ends. */
  private spanEnd: Position = { row: 0, column: 0 }
  private heredocs: string[] = []
  private misses = 0
  private longMisses = 0
  private inDirective = false
  private depthAbove = 0

  constructor(
    private readonly lines: readonly string[],
    private readonly syntax: Syntax,
    private readonly classes: Uint8Array,
    private readonly realigns: boolean,
  ) {
    this.source = emptySource(lines)
  }

  get pairedUp(): boolean {
    return this.brackets.pairedUp
  }

  run(): this {
    const { lines, source } = this
    let continues = false
    for (; this.row < lines.length; this.row++) {
      const line = lines[this.row]!
      let column = this.row === 0 && line.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0
      let indent = 0
      for (; column < line.length; column++) {
        const code = line.charCodeAt(column)
        if (code > SPACE) break
        indent = code === TAB ? (indent | 7) + 1 : indent + 1
      }
      source.indents[this.row] = indent
      if (column === line.length) {
        source.depths[this.row] = this.brackets.depth
        continues = false
        continue
      }
      this.readLine(column, continues ? Role.continuation : this.startStatement(line, column, indent))
      const end = source.ends[this.row]!
      continues = end > 0 && lines[this.row]!.charCodeAt(end - 1) === BACKSLASH
      if (this.heredocs.length > 0) this.readHeredocs()
    }
    return this
  }

  private startStatement(line: string, column: number, indent: number): number {
    this.inDirective = this.syntax.directives === true && line.charCodeAt(column) === HASH
    this.brackets.startLine(indent)
    if (!this.inDirective) return Role.code
    const name = skipSpaces(line, column + 1)
    this.brackets.followDirective(line.slice(name, skipWord(line, name)))
    return Role.directive
  }

  /** Reads to the end of the line, and on through any span that runs past it. */
  private readLine(from: number, firstRole: number): void {
    const { source, classes, brackets } = this
    let line = this.lines[this.row]!
    let codeRole = firstRole
    let emptyRole: number = Role.comment
    let start = -1
    let end = 0
    let column = from
    this.misses = 0
    this.recordBrackets()
    while (column < line.length) {
      const code = line.charCodeAt(column)
      if (code <= SPACE) {
        column++
        continue
      }
      const kind = code < 128 ? classes[code]! : PLAIN
      const span = kind >= MAY_OPEN_SPAN ? this.matchSpan(line, column) : undefined
      const isComment = span?.role === 'comment'
      const isDocstring = span?.role === 'docstring' && brackets.depth === 0 && isOnlyPrefix(line, start, column)
      if (isDocstring) [start, end] = [-1, 0]
      if (start < 0 && !isComment && !isDocstring) {
        start = column
        if (this.realigns && codeRole === Role.code) this.realign(line, column)
      }
      if (!span) {
        end = ++column
        if (kind === PLAIN) {
          while (column < line.length) {
            const next = line.charCodeAt(column)
            if (next < 128 && classes[next] !== PLAIN) break
            column++
            if (next > SPACE) end = column
          }
        } else if (!this.inDirective) {
          if (kind & OPENS_BRACKET) brackets.open(code)
          else if (kind & CLOSES_BRACKET) brackets.close(code)
        }
        continue
      }
      const staysOnLine = this.spanEnd.row === this.row
      column = this.spanEnd.column
      if (isDocstring) emptyRole = Role.docstring
      else if (!isComment) end = staysOnLine ? column : line.length
      if (staysOnLine) continue
      this.record(start < 0 ? emptyRole : codeRole, start, end)
      emptyRole = isComment ? Role.comment : Role.text
      if (!isComment || this.inDirective) codeRole = Role.continuation
      this.skipTo(this.spanEnd.row, emptyRole)
      source.indents[this.row] = source.indents[this.row - 1]!
      line = this.lines[this.row]!
      start = -1
      end = 0
    }
    this.record(start < 0 ? emptyRole : codeRole, start, end)
  }

  private record(role: number, start: number, end: number): void {
    this.source.roles[this.row] = role
    this.source.starts[this.row] = Math.max(start, 0)
    this.source.ends[this.row] = end
  }

  private recordBrackets(): void {
    this.source.depths[this.row] = this.brackets.depth
    this.source.brackets[this.row] = this.brackets.innermost
  }

  private skipTo(lastRow: number, role: number): void {
    const { roles, indents } = this.source
    while (this.row < lastRow) {
      this.row++
      roles[this.row] = role
      indents[this.row] = indents[this.row - 1]!
      this.recordBrackets()
    }
  }

  private realign(line: string, column: number): void {
    const isLabel = line.charCodeAt(line.length - 1) === COLON && skipWord(line, column) === line.length - 1
    if (isLabel) return
    const indent = this.source.indents[this.row]!
    if (isClosingBracket(line.charCodeAt(column))) this.brackets.alignWithCloser(indent)
    else this.brackets.alignWith(indent, this.brackets.depth > this.depthAbove)
    this.depthAbove = this.brackets.depth
    this.recordBrackets()
  }

  /** Finds the span that opens at this column, and leaves its end in `spanEnd`. */
  private matchSpan(line: string, column: number): Span | undefined {
    if (this.misses >= MAX_MISSES_PER_LINE) return undefined
    const code = line.charCodeAt(column)
    for (const span of this.syntax.spans) {
      if (span.open.charCodeAt(0) !== code || (span.open.length > 1 && !line.startsWith(span.open, column))) continue
      let opener = span.open
      let closer = span.close
      if (span.pattern) {
        span.pattern.lastIndex = column
        const match = span.pattern.exec(line)
        if (!match) continue
        opener = match[0]
        if (typeof closer === 'function') closer = closer(match)
      }
      const end = this.findEnd(span, opener, closer as string | undefined, column + opener.length)
      if (!end) continue
      this.spanEnd = end
      return span
    }
    return undefined
  }

  private findEnd(span: Span, opener: string, closer: string | undefined, column: number): Position | undefined {
    const { lines, row } = this
    if (closer === undefined) return { row, column }
    if (closer === END_OF_LINE) return { row, column: lines[row]!.length }
    if (span.role === 'heredoc') {
      this.heredocs.push(closer)
      return { row, column }
    }
    if (span.reach && this.longMisses >= MAX_LONG_MISSES) return undefined
    const end = findSpanEnd(lines, { row, column }, span, opener, closer)
    if (!end) {
      this.misses++
      if (span.reach) this.longMisses++
    }
    return end
  }

  private readHeredocs(): void {
    while (this.heredocs.length > 0 && this.longMisses < MAX_LONG_MISSES) {
      const end = findHeredocEnd(this.lines, this.row + 1, this.heredocs.shift()!)
      if (!end) {
        this.longMisses++
        continue
      }
      this.skipTo(end.row, Role.text)
      if (!isBlank(this.lines[end.row]!.slice(end.column))) this.readLine(end.column, Role.continuation)
    }
    this.heredocs = []
  }
}
