import { joinLines, type Text } from '../../util/walkable.js'
import { OpenBrackets } from './brackets.js'
import { BACKSLASH, COLON, HASH, NEWLINE, SPACE, TAB, isClosingBracket, skipSpaces, skipWord } from './characters.js'
import { LineRole, emptySource, type LexedFile } from './source.js'
import { SpanFinder } from './span-finder.js'
import { NOT_FOUND, prepareSpan, type PreparedSpan } from './spans.js'
import type { Syntax } from './syntax.js'

const PLAIN = 0
const OPENS_BRACKET = 1
const CLOSES_BRACKET = 2
const ENDS_LINE = 4
const MAY_OPEN_SPAN = 8

interface Tables {
  /** The bits above, for each UTF-16 code unit. */
  classes: Uint8Array
  spansByFirstCode: PreparedSpan[][]
  directives: boolean
}

/** Told where each comment or literal starts and ends, as offsets into the lines joined by `\n`. */
type SpanVisitor = (start: number, end: number, isComment: boolean) => void

type Lex = (lines: readonly string[], visit?: SpanVisitor) => LexedFile

/** Returns a function that tells code from comments and strings, and tracks brackets. */
export function createLexer({ spans, directives = false }: Syntax): Lex {
  const classes = new Uint8Array(0x10000)
  const spansByFirstCode = Array.from({ length: 128 }, (): PreparedSpan[] => [])
  classes[NEWLINE] = ENDS_LINE
  for (const bracket of '([{') classes[bracket.charCodeAt(0)] = OPENS_BRACKET
  for (const bracket of ')]}') classes[bracket.charCodeAt(0)] = CLOSES_BRACKET
  for (const span of spans) {
    classes[span.open.charCodeAt(0)]! |= MAY_OPEN_SPAN
    spansByFirstCode[span.open.charCodeAt(0)]!.push(prepareSpan(span))
  }
  const tables = { classes, spansByFirstCode, directives }
  return (lines, visit) => {
    const text = joinLines(lines)
    const trusting = new Lexer(lines, text, tables, false, visit).run()
    return (trusting.brackets.pairedUp ? trusting : new Lexer(lines, text, tables, true).run()).source
  }
}

class Lexer {
  readonly source: LexedFile
  readonly brackets = new OpenBrackets()
  private readonly spans: SpanFinder
  private row = -1
  /** The offsets of the current line's first character and of its newline. */
  private lineStart = 0
  private lineEnd = -1
  private inDirective = false
  private depthAbove = 0

  constructor(
    private readonly lines: readonly string[],
    private readonly text: Text,
    private readonly tables: Tables,
    /** Whether indentation overrules brackets. */
    private readonly realigns: boolean,
    private readonly visit?: SpanVisitor,
  ) {
    this.source = emptySource(lines)
    this.spans = new SpanFinder(text, tables.spansByFirstCode)
  }

  run(): this {
    const { codes } = this.text
    const { indents, ends } = this.source
    let continues = false
    while (this.row + 1 < this.lines.length) {
      this.nextLine()
      const { lineEnd } = this
      let at = this.lineStart
      let indent = 0
      for (; at < lineEnd && codes[at]! <= SPACE; at++) indent = codes[at] === TAB ? (indent | 7) + 1 : indent + 1
      indents[this.row] = indent
      if (at < lineEnd) this.readLine(at, continues ? LineRole.continuation : this.startStatement(at, indent))
      const end = ends[this.row]!
      continues = end > 0 && codes[this.lineStart + end - 1] === BACKSLASH
      if (this.spans.heredocs.length > 0) this.readHeredocs()
    }
    return this
  }

  private nextLine(): void {
    this.lineStart = this.lineEnd + 1
    this.lineEnd = this.lineStart + this.lines[++this.row]!.length
    this.recordBrackets()
  }

  private startStatement(at: number, indent: number): number {
    this.inDirective = this.tables.directives && this.text.codes[at] === HASH
    this.brackets.startLine(indent)
    if (!this.inDirective) return LineRole.code
    const line = this.lines[this.row]!
    const name = skipSpaces(line, at - this.lineStart + 1)
    this.brackets.followDirective(line.slice(name, skipWord(line, name)))
    return LineRole.directive
  }

  /** Reads to the end of the line, and on through any span that runs past it. */
  private readLine(from: number, firstRole: number): void {
    const { brackets, spans } = this
    const { codes } = this.text
    const { classes } = this.tables
    let codeRole = firstRole
    let roleWithoutCode: number = LineRole.comment
    let start = NOT_FOUND
    let end = 0
    for (let at = from; at < this.lineEnd;) {
      const code = codes[at]!
      if (code <= SPACE) {
        at++
        continue
      }
      const kind = classes[code]!
      const span = kind & MAY_OPEN_SPAN ? spans.find(this.lines[this.row]!, this.lineStart, at) : undefined
      const isComment = span !== undefined && span.role === 'comment'
      if (span !== undefined && span.role === 'docstring' && this.startsStatement(start, at)) {
        start = NOT_FOUND
        roleWithoutCode = LineRole.docstring
      } else if (!isComment) {
        if (start === NOT_FOUND) {
          start = at
          if (this.realigns && codeRole === LineRole.code) this.realign(at)
        }
        if (span === undefined) {
          if (kind & OPENS_BRACKET && !this.inDirective) brackets.open(code)
          else if (kind & CLOSES_BRACKET && !this.inDirective) brackets.close(code)
          do at++
          while (classes[codes[at]!] === PLAIN)
          end = at
          continue
        }
        end = Math.min(spans.end, this.lineEnd)
      }
      if (span.role !== 'heredoc') this.visit?.(at, spans.end, isComment)
      at = spans.end
      if (at <= this.lineEnd) continue
      this.record(start === NOT_FOUND ? roleWithoutCode : codeRole, start, end)
      roleWithoutCode = isComment ? LineRole.comment : LineRole.text
      if (!isComment || this.inDirective) codeRole = LineRole.continuation
      while (at > this.lineEnd) this.skipLine(roleWithoutCode)
      start = NOT_FOUND
    }
    this.record(start === NOT_FOUND ? roleWithoutCode : codeRole, start, end)
  }

  /** Whether the code before a string, if any, is just the `r` or `u` that marks its flavour. */
  private startsStatement(start: number, at: number): boolean {
    if (this.brackets.depth > 0) return false
    return start === NOT_FOUND || (at === start + 1 && 'ru'.includes(this.text.string[start]!))
  }

  private record(role: number, start: number, end: number): void {
    const { source, row, lineStart } = this
    source.roles[row] = role
    if (start === NOT_FOUND) return
    let trimmed = end
    while (this.text.codes[trimmed - 1]! <= SPACE && trimmed > start) trimmed--
    source.starts[row] = start - lineStart
    source.ends[row] = trimmed - lineStart
  }

  private recordBrackets(): void {
    this.source.depths[this.row] = this.brackets.depth
    this.source.brackets[this.row] = this.brackets.innermost
  }

  private skipLine(role: number): void {
    this.nextLine()
    this.source.roles[this.row] = role
    this.source.indents[this.row] = this.source.indents[this.row - 1]!
  }

  private realign(at: number): void {
    const line = this.lines[this.row]!
    const isLabel =
      this.text.codes[this.lineEnd - 1] === COLON && skipWord(line, at - this.lineStart) === line.length - 1
    if (isLabel) return
    const indent = this.source.indents[this.row]!
    if (isClosingBracket(this.text.codes[at]!)) this.brackets.alignWithCloser(indent)
    else this.brackets.alignWith(indent, this.brackets.depth > this.depthAbove)
    this.depthAbove = this.brackets.depth
    this.recordBrackets()
  }

  private readHeredocs(): void {
    const { heredocs } = this.spans
    // A terminator's line may open further heredocs, which join the queue.
    for (const terminator of heredocs) {
      const lastRow = this.spans.findTerminator(this.lines, this.row, terminator)
      if (lastRow === NOT_FOUND) continue
      const start = this.lineEnd + 1
      while (this.row < lastRow) this.skipLine(LineRole.text)
      this.visit?.(start, this.lineStart, false)
      const line = this.lines[lastRow]!
      const rest = skipSpaces(line, skipSpaces(line, 0) + terminator.length)
      if (rest < line.length) this.readLine(this.lineStart + rest, LineRole.continuation)
    }
    heredocs.length = 0
  }
}
