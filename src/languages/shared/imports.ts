import { LineKind } from '../../syntax/outline.js'

/** An import as it is written. What it leads to depends on the other files, and is worked out later. */
export interface Import {
  specifier: string
  line: number
  /** Empty where the module is taken as a whole. */
  names?: ImportedName[]
  /** The file only offers these names to its own importers, as `export … from` and `pub use` do. */
  passesOn?: boolean
}

export interface ImportedName {
  /** The name in the imported file. */
  name: string
  /** The name in the importing file. */
  localName: string
}

export function importedName(name: string, localName = name): ImportedName {
  return { name, localName }
}

/** A file as the index reads it. */
export interface ScannedFile {
  path: string
  text: string
  lines: readonly string[]
  lineKinds: Uint8Array
  /** False where the path rules out a test, which saves a search of most files. */
  mayHoldTests: boolean
}

export interface Statement {
  code: string
  line: number
}

/** The import lines without their comments. A statement runs from a line that `opener` matches to the next. */
export function statementsOf({ lines, lineKinds }: ScannedFile, opener: RegExp, comment: RegExp): Statement[] {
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
