import { statementsOf, type Import, type Scanned } from './statements.js'

const NAME = /^[\s(\\]*([\w.\x80-\uffff]+)/

export function pythonImports(file: Scanned): Import[] {
  return statementsOf(file, /^(?:from|c?import)\s/, /#.*/).flatMap(({ code, line }) =>
    code.split(';').flatMap((statement): Import[] => {
      const [, from, list] = /^\s*(?:from\s+(\S+)[\s\\]+)?c?import\b(.*)/.exec(statement) ?? []
      const names = list?.split(',').flatMap((part) => NAME.exec(part)?.[1] ?? []) ?? []
      return from ? [{ specifier: from, line, names }] : names.map((specifier) => ({ specifier, line }))
    }),
  )
}
