import { LineKind, type Definition, type Outline } from '../outline.js'
import { isBlank } from './characters.js'

export interface Heading {
  name: string
  /** The heading's level: a lower one stands higher in the document. */
  level: number
  /** 0-based. `firstRow` differs from `row` where the title has an overline. */
  row: number
  firstRow: number
}

/** Tells only blank lines from the rest. */
export function plainLineKinds(lines: readonly string[]): Uint8Array {
  const kinds = new Uint8Array(lines.length)
  for (let row = 0; row < lines.length; row++) if (!isBlank(lines[row]!)) kinds[row] = LineKind.code
  return kinds
}

export function plainOutlineOf(lines: readonly string[]): Outline {
  return { definitions: [], lineKinds: plainLineKinds(lines) }
}

/** A section runs to the last text before the next heading of its level or a higher one. */
export function outlineOfHeadings(lines: readonly string[], headings: readonly Heading[]): Outline {
  const lineKinds = plainLineKinds(lines)
  const definitions: Definition[] = []
  const open: { level: number; definition: Definition }[] = []
  const closeSections = (level: number, nextRow: number): void => {
    let end = nextRow
    while (end > 0 && lineKinds[end - 1] === LineKind.blank) end--
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.definition.end = end
  }
  for (const { name, level, row, firstRow } of headings) {
    closeSections(level, firstRow)
    const definition: Definition = {
      name,
      qualifiedName: name,
      kind: 'heading',
      line: row + 1,
      start: firstRow + 1,
      end: row + 1,
      depth: open.length,
    }
    definitions.push(definition)
    open.push({ level, definition })
  }
  closeSections(0, lines.length)
  return { definitions, lineKinds }
}

/** The comments that a global pattern finds, in the form of `Scanner.comments`. */
export function boundsOf(lines: readonly string[], comment: RegExp): number[] {
  return [...lines.join('\n').matchAll(comment)].flatMap(({ 0: text, index }) => [index, index + text.length])
}
