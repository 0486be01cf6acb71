import { LineKind, type Outline } from '../../syntax/outline.js'

/** An import as it is written. What it leads to depends on the other files, and is worked out later. */
export interface Import {
  specifier: string
  line: number
  /** Empty where the module is taken as a whole. */
  names?: ImportedName[]
  /** The file only offers these names to its own importers, as `export … from` and `pub use` do. */
  passesOn?: boolean
  /** No statement imports it: the code only uses the name. It counts where a file here declares that. */
  isImplied?: boolean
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
export interface ScannedFile extends Outline {
  path: string
  text: string
  lines: readonly string[]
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

/** One import for each name that `namesIn` finds in some lines, at the first that has it. */
export function impliedImports(lines: readonly string[], namesIn: (line: string, row: number) => string[]): Import[] {
  const found = new Map<string, Import>()
  lines.forEach((line, row) => {
    for (const specifier of line === '' ? [] : namesIn(line, row))
      if (!found.has(specifier)) found.set(specifier, { specifier, line: row + 1, isImplied: true })
  })
  return [...found.values()]
}

/** An import for each match of a global pattern outside of comments. Its last group is the specifier. */
export function importsMatching({ text, lines, lineKinds }: ScannedFile, pattern: RegExp): Import[] {
  const rowAt = rowFinder(lines)
  return [...text.matchAll(pattern)].flatMap((match) => {
    const { row } = rowAt(match.index)
    return lineKinds[row] === LineKind.comment ? [] : { specifier: match.at(-1)!, line: row + 1 }
  })
}
