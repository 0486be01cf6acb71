import type { Scan } from './rule.js'
import { secretNameOf, type SecretName } from './secret-names.js'
import { addIfSecret } from './secret-values.js'

/** A spreadsheet may have a title and notes above its headings. */
const MOST_LINES_ABOVE = 10
const LONGEST_HEADING = 40

/** The cells below a heading such as `password`, in a file of comma- or tab-separated values. */
export function findInColumns(scan: Scan): void {
  let [end, widest] = [0, 0]
  for (const line of scan.text.split('\n', MOST_LINES_ABOVE + 1)) {
    end += line.length + 1
    const separator = /[,;\t]/.exec(line)?.[0] ?? ','
    const cells = line.split(separator)
    const filled = cells.filter((cell) => cell.trim() !== '').length
    // A row of data may hold the word too, but is no fuller than the headings above it.
    if (filled <= widest) continue
    widest = filled
    const names = cells.map((cell) => (cell.length > LONGEST_HEADING ? undefined : secretNameOf(cell)))
    if (!names.some((name) => name && name.strength !== 'key')) continue
    readRows(scan, end, separator, names)
    return
  }
}

function readRows(scan: Scan, from: number, separator: string, names: readonly (SecretName | undefined)[]): void {
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\n]*))([${separator}\\n]|$)`, 'g')
  let column = 0
  for (const { 1: quoted, 2: bare = '', 3: after, index } of scan.text.slice(from).matchAll(cell)) {
    const start = from + index + Number(quoted !== undefined)
    const name = names[column]
    if (name) addIfSecret(scan, { start, end: start + (quoted ?? bare).length }, name)
    column = after === separator ? column + 1 : 0
  }
}
