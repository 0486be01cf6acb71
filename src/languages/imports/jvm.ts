import { DECLARATION, SLASH_COMMENT, statementsOf, type Import, type Scanned } from './statements.js'

/** Java, Kotlin and Scala. */
export function jvmImports(file: Scanned): Import[] {
  const name = /^package[ \t]+([\w.\x80-\uffff]+)/m.exec(file.text)?.[1]
  return [...(name === undefined ? [] : [{ specifier: name, line: DECLARATION }]), ...statedImports(file)]
}

function statedImports(file: Scanned): Import[] {
  return statementsOf(file, /^import\s/, SLASH_COMMENT).flatMap(({ code, line }) => {
    const [, path = '', group] = /^import\s+(?:static\s+)?([\w.*$\x80-\uffff]*)(?:\{([^}]*)\})?/.exec(code) ?? []
    const ends = group?.split(',').flatMap((part) => /[\w*]+/.exec(part) ?? []) ?? ['']
    return path === '' ? [] : ends.map((end) => ({ specifier: (path + end).replace(/\._$/, '.*'), line }))
  })
}
