import { statementsOf, type Import, type Scanned } from './statements.js'

const NAME = /^[ \t(\\]*([\w.\x80-\uffff]+)(?:[ \t]+as[ \t]+([\w\x80-\uffff]+))?/

export function pythonImports(file: Scanned): Import[] {
  return statementsOf(file, /^(?:from|c?import)\s/, /#.*/).flatMap(({ code, line }) =>
    code.split(';').flatMap((statement): Import[] => {
      const [, from, list] = /^\s*(?:from\s+([^\s\\]+)[\s\\]+)?c?import\b(.*)/.exec(statement) ?? []
      const taken = list?.split(',').flatMap((part) => [NAME.exec(part) ?? []].filter(({ length }) => length > 0)) ?? []
      if (!from) return taken.map(([, name]) => ({ specifier: name!, line }))
      const names = taken.map(([, name, alias]) => (alias ? `${name!}:${alias}` : name!))
      return [{ specifier: from, line, names, passesOn: names.length === 0 }]
    }),
  )
}
