import { LineKind, type Outline } from '../../syntax/outline.js'
import { hashLineKinds, outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'

const KEY =
  /^( *)((?:- +){0,8})(?:&\S+ )?(?:("[^"]{1,200}"|'[^']{1,200}'|[^\s"'#{[&*!|>-](?:[^\s:#]|:(?=\S)| (?=[^\s#:])){0,200}) ?:(?=\s|$))?/
const FLOW_TOKEN = /"(?:[^"\\]|\\.)*"|'[^']*'|[{}[\]]|[\w./-]+/g
const LONGEST_FLOW = 2000

/** It goes by indentation and parses nothing, so a template or a file with a mistake has its keys too. */
export function outlineYaml(lines: readonly string[]): Outline {
  const lineKinds = hashLineKinds(lines)
  const entries: ScannedEntry[] = []
  /** The lines to the right of this column carry on a value. */
  let valueColumn = Infinity
  lines.forEach((line, row) => {
    if (lineKinds[row] === LineKind.blank) return
    const [head, { length: indent }, dashes, key] = KEY.exec(line)! as string[] as [string, string, string, string?]
    if (indent > valueColumn) {
      lineKinds[row] = LineKind.code
      return
    }
    if (lineKinds[row] === LineKind.comment) return
    const column = indent + dashes.length
    const value = line.slice(head.length).replace(/^\s*(?:[&!]\S*\s*){0,2}(?:#.*)?/, '')
    valueColumn = value === '' || value.startsWith('{{') ? Infinity : key ? column : dashes ? indent : Infinity
    // A list may stand as far left as its key.
    if (dashes || /^(?:---|\.\.\.)/.test(line)) entries.push({ kind: 'key', row, level: dashes ? indent + 0.5 : 0 })
    if (key === undefined) return
    entries.push({ name: key === '<<' ? undefined : unquoted(key), kind: 'key', row, level: column })
    if (/^\{(?!\{)/.test(value)) entries.push(...flowKeys(value.slice(0, LONGEST_FLOW), row, column))
  })
  return outlineOfEntries(entries, lineKinds)
}

/** The keys in `{ a: 1, b: { c: 2 } }`. */
function flowKeys(text: string, row: number, column: number): ScannedEntry[] {
  let level = column
  return [...text.matchAll(FLOW_TOKEN)].flatMap(({ 0: token, index }): ScannedEntry[] => {
    if ('{[]}'.includes(token)) level += '{['.includes(token) ? 1 : -1
    const isKey = level > column && /^:[ {[]/.test(text.slice(index + token.length, index + token.length + 2))
    return isKey ? [{ name: unquoted(token), kind: 'key', row, level, lastRow: row }] : []
  })
}

function unquoted(key: string): string {
  return /^["']/.test(key) ? key.slice(1, -1) : key
}
