import { LineKind } from '../types.js'

/** An import as it is written. What it leads to depends on the other files, and is worked out later. */
export interface Import {
  specifier: string
  line: number
  /** What is taken from it, where each may be a module of its own. */
  names?: string[]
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

export const SLASH_COMMENT = /\/\/.*|\/\*.*?\*\//g
