import { LineKind, type Scanner } from '../../syntax/outline.js'
import { outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { blockComment, lineComment, quoted } from '../../syntax/scanner/syntax.js'
import { rowFinder } from '../shared/imports.js'

const LONGEST_SELECTOR = 4000
const MOST_SHARING = 6
const NAME = String.raw`(?:[\w\x80-\uffff-]|\\.)+`
const SIGNED = new RegExp(String.raw`[.#%](?!\d)${NAME}`, 'g')
const CALLABLE = /^@(?:mixin|function|define-mixin|(?:-\w+-)?keyframes)\s+([\w-]+)|^=\s*([\w-]+)/
const VARIABLE = /^(?:@property )?(\$|--|@)([\w-]+)\s*(?::|$)/

/** A rule, or a statement that has no block. */
interface Statement {
  text: string
  offset: number
  level: number
  hasBlock: boolean
  /** The offset of its last character, where indentation does not tell. */
  end?: number
}

export function styleScanner(dialect: string): Scanner {
  const lexer = createScanner({
    rules: [],
    spans: [
      blockComment('/*', '*/'),
      { open: 'u', pattern: /url\([^"'()\n]{0,20000}\)/y },
      // Plain CSS has no such comment, but PostCSS is often set up to take it.
      lineComment('//', /(?<![:\w])\/\//y),
      quoted('"'),
      quoted("'"),
    ],
  })
  return {
    ...lexer,
    outline(lines) {
      const code = lexer.code!(lines)
      const lineKinds = new Uint8Array(lines.length)
      lines.forEach((line, row) => {
        if (/\S/.test(code[row]!))
          lineKinds[row] = /^\s*@(?:import|use|forward)\b/.test(line) ? LineKind.import : LineKind.code
        else if (/\S/.test(line)) lineKinds[row] = /^\s*(?:["']|url\()/.test(line) ? LineKind.code : LineKind.comment
      })
      const text = code.join('\n').replace(/[#@]\{[^{}\n]{0,200}\}/g, (value) => '\0'.repeat(value.length))
      return outlineOfEntries(entriesOf(dialect === 'sass' ? byIndentation(text) : byBraces(text), lines), lineKinds)
    },
  }
}

function byBraces(text: string): Statement[] {
  const [statements, open]: [Statement[], Statement[]] = [[], []]
  for (const { 1: written = '', 3: alone, 2: mark = alone, index } of text.matchAll(
    /([^\s{};][^{};]*)([{};]?)|([{};])/g,
  )) {
    const end = index + written.length
    const statement = { text: written, offset: index, level: open.length, hasBlock: mark === '{', end }
    if (statement.hasBlock || /^[$@-]/.test(written)) statements.push(statement)
    if (statement.hasBlock) open.push(statement)
    else if (mark === '}' && open.length > 0) open.pop()!.end = end
  }
  for (const unclosed of open) unclosed.end = text.length
  return statements
}

function byIndentation(text: string): Statement[] {
  return [...text.matchAll(/^([ \t]*)(\S(?:.|(?<=,)\n)*)/gm)].map(({ 1: indent, 2: written, index }) => ({
    text: written!,
    offset: index + indent!.length,
    level: indent!.length,
    hasBlock: !/^[$@]?[\w-]+:(?:\s|$)|^[+$]|^@(?:include|extend)/.test(written!),
  }))
}

function entriesOf(statements: readonly Statement[], lines: readonly string[]): ScannedEntry[] {
  const rowAt = rowFinder(lines)
  const ends = [...new Set(statements.flatMap(({ end }) => end ?? []))].sort((a, b) => a - b)
  const endRowAt = rowFinder(lines)
  const endRows = new Map(ends.map((end) => [end, endRowAt(end).row]))
  /** The rules around a statement, each with what `&` stands for in it. */
  const around: { level: number; subject: string }[] = []
  return statements.flatMap((statement): ScannedEntry[] => {
    const { offset, level, hasBlock, end } = statement
    while (around.length > 0 && around.at(-1)!.level >= level) around.pop()
    const outer = around.at(-1)?.subject
    const found = definedBy(statement, outer)
    const subject = found.findLast(({ qualifiedName = '' }) => /^[.#%]/.test(qualifiedName))?.qualifiedName
    if (hasBlock)
      around.push({ level, subject: subject ?? (/^@(?:\S*keyframes)/.test(statement.text) ? '@' : (outer ?? '')) })
    const [{ row }, lastRow] = [rowAt(offset), end === undefined ? undefined : endRows.get(end)]
    if (found.length === 0) return [{ kind: 'value', row, level }]
    // Each selector of a rule has the lines up to its end, so the next lies in it. Of a long list, only the last ones do.
    return found.map((one, at) => {
      const place = Math.max(at - Math.max(found.length - MOST_SHARING, 0), 0)
      return { ...one, row: row + one.row, level: level + place / MOST_SHARING, lastRow }
    })
  })
}

/** Its row counts from the statement's. */
type Defined = Pick<ScannedEntry, 'name' | 'qualifiedName' | 'kind' | 'row'>

/** A name goes without its sign, as markup and scripts spell it. `outer` is undefined at the top. */
function definedBy({ text, hasBlock }: Statement, outer: string | undefined): Defined[] {
  const [, mixin, callable = mixin] = CALLABLE.exec(text) ?? []
  if (callable) return [{ name: callable, qualifiedName: callable, kind: 'function', row: 0 }]
  const [, sign, variable] = VARIABLE.exec(text) ?? []
  if (variable && (sign === '--' || (outer === undefined && text.includes(':'))))
    return [{ name: variable, qualifiedName: sign! + variable, kind: 'value', row: 0 }]
  if (!hasBlock || text.startsWith('@') || outer === '@' || text.length > LONGEST_SELECTOR) return []
  const isMixin = /^[.#][\w-]+\s?\(/.test(text)
  const plain = text
    .replace(/:(?:global|local|is|where)\(([^()\n]*)\)/g, '$1')
    .replace(/\([^()\n]*\)|\[[^[\]\n]*\]/g, '')
  const rows = new Map<string, number>()
  let row = 0
  for (const written of plain.split(',')) {
    const selector = written.replace(/&(?=[\w-])/g, outer ?? '').trim()
    // `.card .title` styles the title, and `.card a` is a part of the card.
    const compound = selector.split(/[\s>+~]+/).findLast((part) => /[.#%]/.test(part))
    const isElement = !outer && /^:?[a-z][\w-]*$/.test(selector)
    const subjects = isElement ? [selector] : compound?.includes('\0') ? [] : (compound?.match(SIGNED) ?? [])
    const last = row + written.trimEnd().split('\n').length - 1
    for (const subject of subjects) if (!rows.has(subject)) rows.set(subject, last)
    row += written.split('\n').length - 1
  }
  return [...rows].map(([subject, at]) => {
    const qualifiedName = subject.replaceAll('\\', '')
    // An element is not defined by its style.
    if (!/^[.#%]/.test(subject)) return { name: subject, qualifiedName, kind: 'heading', row: at }
    return { name: qualifiedName.slice(1), qualifiedName, kind: isMixin ? 'function' : 'value', row: at }
  })
}
