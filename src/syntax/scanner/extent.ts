import { AT_SIGN, CLOSE_BRACE, OPEN_BRACE, SEMICOLON, isClosingBracket, isWordCharacter } from './characters.js'
import type { ScannerGrammar, LineSite } from './grammar.js'
import { LineRole, codeAt, firstCodeAt, lastCodeAt, type LexedFile } from './source.js'

/** The last row of the statement that starts at `first`, looking no further than `limit`. */
export function findLastRow(grammar: ScannerGrammar, source: LexedFile, first: number, limit: number): number {
  const { roles, indents, depths } = source
  const indent = indents[first]!
  const depth = depths[first]!
  const isDirective = roles[first] === LineRole.directive
  let last = first
  let inDirective = false
  for (let row = first + 1; row <= limit; row++) {
    const role = roles[row]
    if (role === LineRole.text || role === LineRole.continuation) {
      if (!inDirective) last = row
      continue
    }
    if (isDirective) {
      if (role === LineRole.comment && source.lines[row - 1]!.endsWith('\\')) continue
      break
    }
    inDirective = role === LineRole.directive
    if (role === LineRole.blank || role === LineRole.comment || inDirective) continue
    if (depths[row]! < depth) break
    if (depths[row] === depth) {
      if (depth > 0 && isClosingBracket(firstCodeAt(source, row))) break
      const extraIndent = indents[row]! - indent
      if (grammar.braces) {
        if (!continuesStatement(grammar, source, row, last, extraIndent)) break
      } else if (extraIndent <= 0) {
        if (extraIndent < 0) break
        if (grammar.closer?.test(codeAt(source, row))) return row
        if (!grammar.continuers?.test(codeAt(source, row))) break
      }
    }
    last = row
  }
  return last
}

/** A line that ends in one of these is waiting for an operand. */
const DANGLING_OPERATORS = '=<&|:'

function continuesStatement(
  grammar: ScannerGrammar,
  source: LexedFile,
  row: number,
  above: number,
  extraIndent: number,
): boolean {
  const ending = lastCodeAt(source, above)
  if (ending === SEMICOLON) return false
  const first = firstCodeAt(source, row)
  if (extraIndent > 0 && !(ending === CLOSE_BRACE && (isWordCharacter(first) || first === AT_SIGN))) return true
  if (first === OPEN_BRACE || DANGLING_OPERATORS.includes(String.fromCharCode(ending))) return true
  return grammar.continuers?.test(codeAt(source, row)) ?? false
}

const MAX_HEADER_ROWS = 40
const MAX_HEADER_LENGTH = 2000

/** `text` joined with the lines that carry it on, up to the one that opens the body or ends the statement. */
export function headerOf(text: string, { grammar, source, row: first }: LineSite): string {
  const { roles, depths } = source
  const opensBody = (row: number): boolean =>
    lastCodeAt(source, row) === OPEN_BRACE && depths[row + 1] === depths[first]! + 1
  if (opensBody(first)) return text
  const last = findLastRow(grammar, source, first, Math.min(first + MAX_HEADER_ROWS, roles.length - 1))
  let header = text
  for (let row = first + 1; row <= last && header.length < MAX_HEADER_LENGTH; row++) {
    if (roles[row] !== LineRole.code && roles[row] !== LineRole.continuation) continue
    header += ` ${codeAt(source, row)}`
    if (opensBody(row)) break
  }
  return header
}

const MAX_STATEMENT_ROWS = 2000

/** The last row of the statement at the site, for rules that depend on how it ends. */
export function lastRowOf({ grammar, source, row }: LineSite): number {
  return findLastRow(grammar, source, row, Math.min(row + MAX_STATEMENT_ROWS, source.lines.length - 1))
}
