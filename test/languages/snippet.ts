import { outlineOf } from '../../src/languages/lookup.js'

/** The lines of an indented template literal, without its first and last line and its margin. */
function linesOf(snippet: string): string[] {
  const lines = snippet.split('\n').slice(1, -1)
  const margin = lines[0]!.search(/\S/)
  return lines.map((line) => line.slice(margin))
}

/** Each definition as `kind qualifiedName start:line-end`, indented by its depth. `start:` is left out if it is `line`. */
export function definitionsOf(path: string, snippet: string): string[] {
  return outlineOf(path, linesOf(snippet)).definitions.map(
    ({ kind, qualifiedName, start, line, end, depth }) =>
      `${'  '.repeat(depth)}${kind} ${qualifiedName} ${start === line ? '' : `${start}:`}${line}-${end}`,
  )
}

/** One character per line: a space if blank, `c` for code, `#` for comments, `i` for imports, `s` for scaffolding. */
export function lineKindsOf(path: string, snippet: string): string {
  return Array.from(outlineOf(path, linesOf(snippet)).lineKinds, (kind) => ' c#is'[kind]).join('')
}
