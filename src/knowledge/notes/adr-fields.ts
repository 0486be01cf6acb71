const NAMES =
  /^(?:status|date|deciders?|decision makers|tags|authors?|consulted|informed|super[sc]eded by|super[sc]edes)$/

/** `Date: x`, `* Status: x`, `**Status:** x`, or the name alone. */
const FIELD = /^\P{L}{0,12}([A-Za-z][A-Za-z ]{1,20}?)[*_ ]{0,20}(?::[*_ ]*([^*_ ].*)?)?$/u

function fieldIn(cell: string): { name: string; value: string } | undefined {
  const [, name = '', value = ''] = FIELD.exec(cell.trim()) ?? []
  return NAMES.test(name.toLowerCase()) ? { name: name.toLowerCase(), value } : undefined
}

function cellsOf(line = ''): string[] {
  return line
    .replace(/<!--.{0,1000}?-->/g, '')
    .replace(/^\s*\|/, '')
    .split('|', 20)
}

/** The fields at the top of a record, by their names in lower case: on lines, in a list, or in a table either way round. */
export function fieldsIn(lines: readonly string[]): Map<string, string> {
  const fields = new Map<string, string>()
  const texts = lines
    .slice(0, 60)
    .map((line) => line.slice(0, 1000))
    .filter((line) => /[\p{L}\d]/u.test(line))
  texts.forEach((line, row) => {
    const cells = cellsOf(line)
    const named = cells.map(fieldIn)
    const isHeader = cells.length === 1 || named.filter(Boolean).length > 1
    named.forEach((field, column) => {
      const beside = isHeader ? cellsOf(texts[row + 1])[column] : cells[column + 1]
      const value = field?.value || (beside && !fieldIn(beside) ? beside.trim() : '')
      if (field && value && !fields.has(field.name)) fields.set(field.name, value)
    })
  })
  return fields
}

/** A table holds fields if one of its first rows names one; any other table is a part of the text. */
export function isFieldLine(lines: readonly string[], row: number): boolean {
  const namedIn = (line: string): boolean[] => cellsOf(line.slice(0, 1000)).map((cell) => fieldIn(cell) !== undefined)
  if (!lines[row]!.startsWith('|')) return namedIn(lines[row]!)[0]!
  const start = lines.slice(0, row).findLastIndex((line) => !line.startsWith('|')) + 1
  return lines.slice(start, start + 4).some((line) => line.startsWith('|') && namedIn(line).includes(true))
}
