import { LineKind, type DefinitionKind, type Scanner } from '../../syntax/outline.js'
import { outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { blockComment, lineComment, quoted } from '../../syntax/scanner/syntax.js'
import { rowFinder } from '../shared/imports.js'

const PART = String.raw`(?:\[[^\]\n]{1,128}\]|"[^"\n]{1,128}"|${'`'}[^${'`'}\n]{1,128}${'`'}|[\w$#\x80-\uffff]{1,128})`
const NAME = String.raw`${PART}(?:\.${PART}){0,3}`
const MODIFIER = String.raw`(?:or|replace|alter|global|local|temp|temporary|unlogged|virtual|foreign|external|materialized|recursive|unique|clustered|nonclustered|columnstore|fulltext|constraint|force|secure|transient|editionable|noneditionable|sql|security|invoker|definer|algorithm)(?: ?= ?\S{0,100}(?:\s+@)?)?`
const OBJECT =
  'table|view|type|domain|sequence|schema|index|policy|package(?:\\s+body)?|function|procedure|proc|trigger|aggregate|event'
const HEAD = new RegExp(
  String.raw`\b(create|alter)\s+(?:${MODIFIER}\s+){0,8}(${OBJECT})\s+(?:(?:concurrently|if|not|exists|only)\s+){0,4}(?!on\s)(${NAME})`,
  'iy',
)
const MEMBER = new RegExp(String.raw`(?:function|procedure)\s+(${NAME})`, 'iy')
const COLUMN = new RegExp(
  String.raw`(?:,|\(|add(?:\s+column)?(?:\s+if\s+not\s+exists)?(?=\s))\s{0,400}(?!(?:constraint|primary|foreign|unique|check|index|key|like|exclude|column|fulltext)[\s(])(${PART})\s+[\w["]`,
  'diy',
)
/** What starts or ends a statement, or a block in it. `GO`, `/` and a delimiter end a batch. */
const TOKEN =
  /[;,()]|^[ \t]*(?:go|\/|delimiter \S+)[ \t]*$|(?:\/\/|\$\$)[ \t]*$|\b(?:create|alter|add|function|procedure|begin(?!\s+tran|\s*;)|case|end(?:\s+(?:if|loop|while|repeat|for|case))?)\b/gim
/** A query that a generator such as sqlc knows by name. */
const NAMED_QUERY = /^--\s*:?name:?\s+([\w-]+)/

const lexer = createScanner({
  rules: [],
  spans: [
    lineComment('--'),
    blockComment('/*', '*/'),
    {
      open: '$',
      pattern: /(?<=\b(?:as|do)\s{0,40}|^\s{0,40})\$\w{0,40}\$(?!;)/iy,
      close: ([tag]) => tag,
      reach: Infinity,
      raw: true,
    },
    quoted("'", { reach: Infinity, raw: true, doubles: true }),
  ],
})

export const sqlScanner: Scanner = {
  ...lexer,
  outline(lines) {
    const { lineKinds } = lexer.outline(lines)
    const queries = lines.flatMap((line, row): ScannedEntry[] => {
      const name = NAMED_QUERY.exec(line)?.[1]
      if (name) lineKinds[row] = LineKind.code
      return name ? [{ name, kind: 'function', row, level: 0 }] : []
    })
    const entries = [...entriesIn(lexer.code!(lines)), ...queries].sort((a, b) => a.row - b.row)
    // The body of a function is often a string, and code all the same.
    for (const { kind, row, lastRow = row } of entries)
      for (let at = row; kind === 'function' && at <= lastRow; at++)
        if (lineKinds[at] === LineKind.comment && !/^\s*(?:--|\/?\*)/.test(lines[at]!)) lineKinds[at] = LineKind.code
    return outlineOfEntries(entries, lineKinds)
  },
}

function entriesIn(code: readonly string[]): ScannedEntry[] {
  const text = code.join('\n')
  const rowAt = rowFinder(code)
  const hasBatches = /^[ \t]*(?:go|\/)[ \t]*$/im.test(text)
  const entries: ScannedEntry[] = []
  const matchAt = (pattern: RegExp, offset: number): RegExpExecArray | null =>
    Object.assign(pattern, { lastIndex: offset }).exec(text)
  const add = (written: string, kind: DefinitionKind, row: number, owner?: ScannedEntry): ScannedEntry => {
    const parts = written.match(new RegExp(PART, 'g'))!.map((part) => part.replace(/^["`[]|["`\]]$/g, ''))
    const qualifiedName = [owner?.qualifiedName ?? [], parts].flat().join('.')
    entries.push({ name: parts.at(-1), qualifiedName, kind, row, level: owner ? 1 : 0 })
    return entries.at(-1)!
  }
  let open: { entry: ScannedEntry; object: string; isRoutine: boolean } | undefined
  let [blocks, parentheses] = [0, 0]
  for (const { 0: written, index } of text.matchAll(TOKEN)) {
    const token = written.trim().toLowerCase()
    const { row, start } = rowAt(index)
    // A routine may make a table of its own.
    const isInRoutine = open?.isRoutine === true && (blocks > 0 || hasBatches)
    const head = (token === 'create' || token === 'alter') && !isInRoutine ? matchAt(HEAD, index) : null
    if (head) {
      const object = head[2]!.toLowerCase()
      const isRoutine = /^(?:func|proc|trig|aggr|event|pack)/.test(object)
      const isAltered = token === 'alter' && !(isRoutine && hasBatches)
      const kind = isAltered
        ? 'extension'
        : /^(?:index|policy|sequence)/.test(object)
          ? 'value'
          : isRoutine && !object.startsWith('pack')
            ? 'function'
            : 'type'
      open = { entry: add(head[3]!, kind, row), object, isRoutine }
      ;[blocks, parentheses] = [0, 0]
    }
    if (!open || head) continue
    if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1
    else if (token === 'begin' || token === 'case') blocks++
    else if (/^end(?:\s+case)?$/.test(token)) blocks--
    const listsColumn = open.entry.kind === 'extension' ? token === 'add' : parentheses === 1 && ',('.includes(token)
    const column = listsColumn && /^t(?:able|ype)$/.test(open.object) ? matchAt(COLUMN, index) : null
    if (column) {
      const columnRow = row + text.slice(index, column.indices![1]![0]).split('\n').length - 1
      add(column[1]!, 'value', columnRow, open.entry).lastRow = columnRow
    }
    const member =
      open.object.startsWith('pack') && text.slice(start, index).trim() === '' ? matchAt(MEMBER, index) : null
    if (member) add(member[1]!, 'function', row, open.entry)
    const endsBatch = /^(?:go$|\/|\$|delimiter)/.test(token)
    if (endsBatch || (token === ';' && !isInRoutine)) {
      open.entry.lastRow = endsBatch && code[row]!.trim().toLowerCase() === token ? row - 1 : row
      open = undefined
    }
  }
  return entries
}
