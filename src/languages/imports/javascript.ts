import { LineKind } from '../types.js'
import type { Import, Scanned } from './statements.js'

const SPECIFIER = /\b(?:(?:from|import)\s*|(require|import)\(\s*(?:\/\*[^*]*\*\/\s*)?)(["'`])([^\s"'`\0]{1,300})\2/g
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g
const FARTHEST_COLUMN = 1000

export function javascriptImports({ text, lines, lineKinds }: Scanned): Import[] {
  const imports: Import[] = []
  let [row, rowStart] = [0, 0]
  for (const { 1: call, 3: specifier, index } of text.matchAll(SPECIFIER)) {
    while (rowStart + lines[row]!.length < index) rowStart += lines[row++]!.length + 1
    if (lineKinds[row] === LineKind.comment || index - rowStart > FARTHEST_COLUMN || specifier!.includes('${')) continue
    const before = text.slice(rowStart, index).replace(STRING, '')
    const isCode = !/["'`]|\/\/|\/\*(?!.*\*\/)/.test(before)
    const isStatement = lineKinds[row] === LineKind.import || /(?:^|[;>])\s*(?:$|import\b|export\b|\})/.test(before)
    if (isCode && (call !== undefined || isStatement)) imports.push({ specifier: specifier!, line: row + 1 })
  }
  return imports
}
