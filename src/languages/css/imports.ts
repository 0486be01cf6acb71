import { LineKind } from '../../syntax/outline.js'
import { rowFinder, type Import, type ScannedFile } from '../shared/imports.js'

const STATEMENT =
  /(?:@(import|use|forward)\b|\bload-css\(|\bcomposes:[\w\s,-]{1,200}\sfrom)((?:[^;\n{]|(?<=,)\n){1,2000})/g

export function styleImports({ text, lines, lineKinds }: ScannedFile): Import[] {
  const rowAt = rowFinder(lines)
  return [...text.matchAll(STATEMENT)].flatMap(({ 1: keyword, 2: rest, index }) => {
    const { row, start } = rowAt(index)
    if (lineKinds[row] === LineKind.comment || text.slice(Math.max(start, index - 200), index).includes('// '))
      return []
    const written = rest!.replace(/^\s*\([\w, ]+\)/, '')
    const quoted = [...written.matchAll(/["']([^"'\n\t]+)["']/g)].map(([, path]) => path!)
    const paths = quoted.length > 0 ? quoted : (/^\s*(?:url\()?([\w@~./-]+)/.exec(written)?.slice(1) ?? [])
    // Only `@import` takes a list. Further strings of the others are settings.
    return (keyword === 'import' ? paths : paths.slice(0, 1)).map((specifier) => ({
      specifier,
      line: row + 1,
      passesOn: keyword === 'forward',
    }))
  })
}
