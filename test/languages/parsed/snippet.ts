import { SourceFile } from '../../../src/code/files/source-file.js'

export async function parsed(path, lines) {
  const file = new SourceFile(path, lines)
  await file.parse()
  return file
}

/** Each definition of an indented template literal, in the notation of the scanner's tests. */
export async function parsedDefinitionsOf(path, snippet) {
  const lines = snippet.split('\n').slice(1, -1)
  const margin = lines[0].search(/\S/)
  const file = await parsed(
    path,
    lines.map((line) => line.slice(margin)),
  )
  return file.outline.definitions.map(
    ({ kind, qualifiedName, start, line, end, depth }) =>
      `${'  '.repeat(depth)}${kind} ${qualifiedName} ${start === line ? '' : `${start}:`}${line}-${end}`,
  )
}
