import { LineKind } from '../types.js'

/** An import as it is written. What it leads to depends on the other files, and is worked out later. */
export interface Import {
  specifier: string
  line: number
  /** What is taken from it, as `name` or `name:alias`. None where all of it is. */
  names?: string[]
  /** It only offers these names to its own importers, as `export … from` and `pub use` do. */
  passesOn?: boolean
}

/** The name in the imported file, and the name in the importing one. */
export function bothNames(taken: string): [theirs: string, ours: string] {
  const colon = taken.indexOf(':')
  return colon < 0 ? [taken, taken] : [taken.slice(0, colon), taken.slice(colon + 1)]
}

/** The line of a first entry that is no import, and names the package that the file itself is in. */
export const DECLARATION = 0

export interface Scanned {
  text: string
  lines: readonly string[]
  lineKinds: Uint8Array
}

export interface Statement {
  code: string
  line: number
}

/** The import lines without their comments. A statement runs from a line that `opener` matches to the next. */
export function statementsOf({ lines, lineKinds }: Scanned, opener: RegExp, comment: RegExp): Statement[] {
  const statements: Statement[] = []
  for (let row = lineKinds.indexOf(LineKind.import); row >= 0; row = lineKinds.indexOf(LineKind.import, row + 1)) {
    const code = lines[row]!.replace(comment, '').trim()
    if (opener.test(code)) statements.push({ code, line: row + 1 })
    else if (statements.length > 0) statements.at(-1)!.code += ` ${code}`
  }
  return statements
}

/** Tells the row and its start for offsets into the text, which have to be asked in rising order. */
export function rowFinder(lines: readonly string[]): (offset: number) => { row: number; start: number } {
  const place = { row: 0, start: 0 }
  return (offset) => {
    while (place.start + lines[place.row]!.length < offset) place.start += lines[place.row++]!.length + 1
    return place
  }
}

export const SLASH_COMMENT = /\/\/.*|\/\*.*?(?:\*\/|$)/gm
