import { LineKind } from '../../syntax/outline.js'
import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { SLASH_COMMENT, statementsOf, type Import, type ScannedFile } from '../shared/imports.js'
import { TEST_CASES } from './tests/classes.js'

export function jvmImports(file: ScannedFile): Import[] {
  return statementsOf(file, /^import\s/, SLASH_COMMENT).flatMap(({ code, line }) => {
    const [, path = '', group] = /^import\s+(?:static\s+)?([\w.*$\x80-\uffff]*)(?:\{([^}]*)\})?/.exec(code) ?? []
    const ends = group?.split(',').flatMap((part) => /[\w*]+/.exec(part) ?? []) ?? ['']
    return path === '' ? [] : ends.map((end) => ({ specifier: (path + end).replace(/\._$/, '.*'), line }))
  })
}

const SIGNS: TraitSigns = {
  cases: TEST_CASES,
  abstract: /^(?:public |internal )?(?:abstract class|interface|trait) /m,
  // Frameworks and projects have annotations of their own for a case.
  runs: /^[ \t]+@\w*(?:Test|Property|Example)\w*\b/m,
  program: ['void main(', 'fun main(', 'def main('],
  startingCalls: ['ProcessBuilder(', 'getRuntime().exec('],
  loads: /Class\.forName\([^"]|\.loadClass\([^"]/,
  starts: /^(?:org\.springframework\.(?:boot\.)?test|io\.quarkus\.test|io\.micronaut\.test|org\.openqa\.selenium)\./,
}
const TYPE_NAME = /\b(?:(?:[a-z]\w{0,40}\.){1,12})?[A-Z]\w{0,120}/g
const QUALIFIED_TYPE_NAME = /\b(?:[a-z]\w{0,40}\.){1,12}[A-Z]\w{0,120}/g
const RESOURCE = /(?:^|\/)src\/\w+\/resources\//

export function jvmHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const types = new Set(
    file.lines
      .filter((_, row) => file.lineKinds[row] === LineKind.code)
      .join('\n')
      .match(TYPE_NAME),
  )
  for (const { specifier } of imports) types.delete(specifier.slice(specifier.lastIndexOf('.') + 1))
  return { ...findHints(SIGNS, file, imports), types: [...types] }
}

export function typesInResource(path: string, text: string): string[] {
  return RESOURCE.test(path) ? [...new Set(text.match(QUALIFIED_TYPE_NAME))] : []
}
