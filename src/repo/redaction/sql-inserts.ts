import type { MaskingRule } from './rule.js'
import { secretNameOf } from './secret-names.js'
import { addIfSecret } from './secret-values.js'
import { matchAt } from './spans.js'

const HEADER = /insert into [^\s(]{1,100}\s{0,9}\(([^()]{1,2000})\)\s{0,90}values/iy

/** One string, word or sign of the rows. A double quote ends the string of a program that holds the statement. */
const PIECE = /\s*(?:'((?:[^'\\\n]|''|\\.)*)'|(\w+|[^\s\w'";]))/y

/** The values of a column such as `password`, in the rows of an SQL `INSERT`. */
export const SQL_INSERTS: MaskingRule = {
  cues: ['insert into'],
  read(scan, from) {
    const { text } = scan
    const header = matchAt(HEADER, text, from)
    const names = header?.[1]!.split(',').map((column) => secretNameOf(column.replace(/\W/g, '')))
    if (!header || !names?.some((name) => name && name.strength !== 'key')) return undefined
    let [at, depth, column] = [from + header[0].length, 0, 0]
    for (let piece; (piece = matchAt(PIECE, text, at));) {
      const [all, string, sign] = piece
      if (depth === 0 && sign !== '(' && sign !== ',') break
      at += all.length
      const name = names[column]
      if (string !== undefined && name) addIfSecret(scan, { start: at - 1 - string.length, end: at - 1 }, name)
      else if (sign === '(') depth++
      else if (sign === ')') depth--
      else if (sign === ',' && depth < 2) column = depth === 0 ? 0 : column + 1
    }
    return at
  },
}
