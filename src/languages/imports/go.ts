import { SLASH_COMMENT, statementsOf, type Import, type Scanned } from './statements.js'

export function goImports(file: Scanned): Import[] {
  return statementsOf(file, /["`]/, SLASH_COMMENT).flatMap(({ code, line }) =>
    [...code.matchAll(/["`]([^\s"`\0]+)["`]/g)].map(([, specifier]) => ({ specifier: specifier!, line })),
  )
}
