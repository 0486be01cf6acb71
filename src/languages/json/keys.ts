import type { Outline } from '../../syntax/outline.js'
import { outlineOfEntries, type ScannedEntry } from '../../syntax/scanner/entries.js'
import { plainLineKinds } from '../../syntax/scanner/prose.js'
import { rowFinder } from '../shared/imports.js'

/** A string or a bare word with the colon that makes it a key, a comment, or a bracket. An open one runs to its line's end. */
const TOKEN =
  /(?:"((?:[^"\\\n]|\\.)*)"?|'([^'\n]*)'?|([A-Za-z_$][\w$]*))([ \t]{0,80}:)?|\/\/.*|\/\*[^]*?(?:\*\/|$)|[{}[\]]/g

/** A file with more is a table of records, whose first ones show their keys. */
const MOST_KEYS = 20_000
const LONGEST_KEY = 200

/** It parses no values, so comments, JSON5 and a file with a mistake do no harm. */
export function outlineJson(lines: readonly string[]): Outline {
  const rowAt = rowFinder(lines)
  const entries: ScannedEntry[] = []
  /** For each open bracket, the key whose value it opens. */
  const open: (ScannedEntry | undefined)[] = []
  let key: ScannedEntry | undefined
  for (const { 0: token, 1: double, 2: single, 3: bare, 4: colon, index } of lines.join('\n').matchAll(TOKEN)) {
    if (colon !== undefined) {
      const { row } = rowAt(index)
      const name = (double ?? single ?? bare)!.slice(0, LONGEST_KEY)
      key = entries.length < MOST_KEYS ? { name, kind: 'key', row, level: open.length, lastRow: row } : undefined
      if (key) entries.push(key)
    } else if (token === '{' || token === '[') {
      open.push(key)
      key = undefined
    } else if (token === '}' || token === ']') {
      const owner = open.pop()
      if (owner) owner.lastRow = rowAt(index).row
      key = undefined
    }
  }
  return outlineOfEntries(entries, plainLineKinds(lines))
}
