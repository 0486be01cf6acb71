// The rules find one definition on a line. These find the others: in a list of names, and in further statements.
import type { Definition } from '../outline.js'
import { MAX_COLUMNS } from './characters.js'
import type { LineSite } from './grammar.js'
import { skipGroup } from './groups.js'
import type { createLexer } from './lexer.js'
import type { Finding } from './matcher.js'
import { codeAt, lastCodeAt, LineRole } from './source.js'

const COMMA = 44
const LESS_THAN = 60
const MOST_LIST_ROWS = 200
const SECOND_STATEMENT = /(?:;|\} ?(?=[A-Za-z]+ +[\w$*]+ ?[({=<]|[\w$]+\(.*\{)) *[A-Za-z_$#]/
const LITERAL_WITH_FUNCTION = /= \{ *\w[^{}]*(?:\) ?\{|=>|function\b).*\};?$/
const HOLDS_MEMBERS = new Set(['type', 'module', 'extension', 'namespace', 'section'])

/** A quick look at whether a line has a second statement, or members after its opening brace. */
export function mayHoldMore({ grammar, source, row, scopeKeyword }: LineSite, first: Finding | undefined): boolean {
  if (!first && !grammar.braces) return false
  const text = codeAt(source, row)
  if (source.roles[row] !== LineRole.code || text.length >= MAX_COLUMNS) return false
  if (scopeKeyword === 'enum' && /, *[A-Za-z_]/.test(text)) return true
  if (grammar.braces && LITERAL_WITH_FUNCTION.test(text)) return true
  const holdsMembers = first !== undefined && HOLDS_MEMBERS.has(first.kind)
  return (holdsMembers && /\{ *[\w$#@["']/.test(text)) || (first !== undefined && SECOND_STATEMENT.test(text))
}

/** A line with each of its statements on one of their own, all in one pair of braces. */
export function spreadOut({ source, row, scopeKeyword }: LineSite, lex: ReturnType<typeof createLexer>): string[] {
  const text = codeAt(source, row)
  let code = text
  lex([text], (start, end) => (code = code.slice(0, start) + '"'.repeat(end - start) + code.slice(end)))
  const lines = ['{']
  /** For each open bracket: whether it is a block, and whether commas part its members. */
  const open = [{ isBlock: true, isList: scopeKeyword === 'enum', isEnum: scopeKeyword === 'enum' }]
  let from = 0
  const endLine = (to: number): void => {
    const piece = text.slice(from, to).trim()
    if (piece) lines.push(' '.repeat(open.length) + piece)
    from = to
  }
  for (let at = 0; at < code.length; at++) {
    const [character, inner] = [code[at]!, open.at(-1)!]
    if ('([{'.includes(character)) {
      const head = code.slice(from, at)
      const isBlock = character === '{' && inner.isBlock && !/^\s*(?:import|export|use|const|let|var) *$|::$/.test(head)
      if (isBlock) endLine(at + 1)
      open.push({
        isBlock,
        isList: /\b(?:enum|interface)\b|\b(?:type|struct) \w[^(]{0,400}$|= $/.test(head) && !head.includes(')'),
        isEnum: /\benum\b/.test(head),
      })
    } else if (')]}'.includes(character) && open.length > 1) {
      if (inner.isBlock) endLine(at)
      open.pop()
      if (inner.isBlock && SECOND_STATEMENT.exec(code.slice(at))?.index === 0) endLine(at + 1)
    } else if (character === '<' && /\w/.test(code[at - 1] ?? '')) at = Math.max(skipGroup(code, at) - 1, at)
    else if (
      inner.isBlock &&
      (character === ';' || (character === ',' && endsMember(code.slice(from, at), inner.isEnum) && inner.isList))
    )
      endLine(at + 1)
    if (character === ';') inner.isList = false
  }
  endLine(text.length)
  return [...lines, '}']
}

/** Whether a comma ends a member. In `int a, b;` and in `case a, b`, it only parts the names of one. */
function endsMember(before: string, isEnum: boolean): boolean {
  return isEnum ? !/^\s*case /.test(before) : /[^:]:[^:]|[)}] ?$/.test(before)
}

/** The definitions that a statement lists after its first, also on the lines that follow a comma. */
export function othersInList(site: LineSite, { kind, keyword }: Finding, first: Definition): Definition[] {
  const { grammar, source, row: firstRow } = site
  const isList = kind === 'value' || grammar.listKeywords?.includes(keyword) === true
  if (!grammar.listedNames || !isList || source.roles[firstRow] === LineRole.directive) return []
  const qualifier = first.qualifiedName.slice(0, -first.name.length)
  const others: Definition[] = []
  for (let row = firstRow; row < Math.min(first.end, firstRow + MOST_LIST_ROWS); row++) {
    const goesOn =
      row > firstRow && source.depths[row] === source.depths[firstRow] && lastCodeAt(source, row - 1) === COMMA
    // The commas that follow are those of type arguments.
    if (lastCodeAt(source, row) === LESS_THAN) break
    if (row > firstRow && !goesOn) continue
    for (const name of grammar.listedNames((goesOn ? '_, ' : '') + codeAt(source, row), site))
      others.push({ ...first, name, qualifiedName: qualifier + name, line: row + 1, start: row + 1, end: row + 1 })
  }
  return others
}

/** The later names of `int a, *b = f(1, 2), c` and of `attr_reader :a, :b`. */
export function namesAfterCommas(text: string, { scopeKeyword }: LineSite): string[] {
  const names: string[] = []
  if (!text.includes(',') || (scopeKeyword === 'enum' && !text.includes('case '))) return names
  for (let at = 0; at >= 0 && at < text.length;) {
    const character = text[at]!
    if ('([{<'.includes(character)) at = character === '<' ? Math.max(skipGroup(text, at), at + 1) : skipGroup(text, at)
    else if (`"'\`/`.includes(character)) at = text.indexOf(character, at + 1) + 1 || (character === '/' ? at + 1 : -1)
    else if (character === ';') break
    else if (text[at++] === ',') names.push(...(NEXT_NAME.exec(text.slice(at))?.slice(1) ?? []))
  }
  return names
}

const NEXT_NAME = /^[\s*&:]*\$?([A-Za-z_][\w$]*\??)\s*(?:[,;:[({]|=(?![=>])|$)/

/** The later names of `a, b = f(1, 2)`, `a = b = 1` and `a, b int`, which all stand before the value. */
export function namesBeforeValue(text: string): string[] {
  const list = /^(?:var |const )?(?!_,)\w+((?:, *\*?\w+)+(?=[ =,]|$)|(?: = [A-Za-z_]\w*(?= = ))+)/.exec(text)?.[1]
  return list?.match(/[A-Za-z]\w*|_\w+/g) ?? []
}
