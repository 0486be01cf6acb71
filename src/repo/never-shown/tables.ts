import type { Scan } from './rule.js'
import { secretNameOf } from './secret-names.js'
import { addIfSecret } from './secret-values.js'
import { lineEndOf } from './spans.js'

/** The cells below a heading such as `password`, in a file of comma- or tab-separated values. */
export function findInColumns(scan: Scan): void {
  const { text } = scan
  const headerEnd = lineEndOf(text, 0)
  const separator = /[,;\t]/.exec(text.slice(0, headerEnd))?.[0] ?? ','
  const names = text
    .slice(0, headerEnd)
    .split(separator)
    .map((heading) => (heading.length > 40 ? undefined : secretNameOf(heading)))
  if (!names.some((name) => name && name.strength !== 'key')) return
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\n]*))([${separator}\\n]|$)`, 'g')
  let column = 0
  for (const { 1: quoted, 2: bare = '', 3: after, index } of text.slice(headerEnd + 1).matchAll(cell)) {
    const start = headerEnd + 1 + index + Number(quoted !== undefined)
    const name = names[column]
    if (name) addIfSecret(scan, { start, end: start + (quoted ?? bare).length }, name)
    column = after === separator ? column + 1 : 0
  }
}
