import type { Outline } from '../../syntax/outline.js'
import { hashLineKinds, outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'
import { createLexer } from '../../syntax/scanner/lexer.js'
import { codeAt, LineRole } from '../../syntax/scanner/source.js'
import { lineComment, quoted } from '../../syntax/scanner/syntax.js'

const PART = /"([^"]*)"|'([^']*)'|([\w-]+)/g
const TABLE = /^\[\[?((?:"[^"]*"|'[^']*'|[^"'[\]])+)\]/
const KEY = /^((?:"[^"]*"|'[^']*'|[\w .\t-])+)=\s*(\{.*)?/
/** Below any table, however long its name. */
const KEY_LEVEL = 1000

let lex: ReturnType<typeof createLexer> | undefined

export function outlineToml(lines: readonly string[]): Outline {
  lex ??= createLexer({
    spans: [
      lineComment('#'),
      quoted('"""', { reach: Infinity }),
      quoted("'''", { reach: Infinity, raw: true }),
      quoted('"'),
      quoted("'", { raw: true }),
    ],
  })
  const source = lex(lines)
  const entries: ScannedEntry[] = []
  /** The tables that the line is in: `[a.b]` lies in an `[a]` right above it. */
  let tables: string[] = []
  lines.forEach((_, row) => {
    if (source.roles[row] !== LineRole.code || source.depths[row] !== 0) return
    const code = codeAt(source, row)
    const add = (above: string[], written: string, level: number): string => {
      const parts = partsOf(written)
      const qualifiedName = [...above, ...parts].join('.')
      entries.push({ name: parts.at(-1), qualifiedName, kind: 'key', row, level })
      return qualifiedName
    }
    const table = TABLE.exec(code)?.[1]
    const [, key, inline = ''] = KEY.exec(code) ?? []
    if (table !== undefined) {
      tables = tables.filter((outer) => partsOf(table).join('.').startsWith(`${outer}.`))
      tables.push(add([], table, tables.length))
    } else if (key !== undefined) {
      const owner = add(tables.slice(-1), key, KEY_LEVEL)
      for (const [, inner] of inline.replace(/"[^"]*"|'[^']*'|(?!^)\{[^{}]*\}/g, '').matchAll(/[{,] *([\w-]+) *=/g))
        add([owner], inner!, KEY_LEVEL + 1)
    }
  })
  return outlineOfEntries(entries, hashLineKinds(lines))
}

function partsOf(key: string): string[] {
  return [...key.matchAll(PART)].map(([, double, single, bare]) => (double ?? single ?? bare)!)
}
