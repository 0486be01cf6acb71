import { flatten, untangle, type Nest } from '../nesting.js'
import { LineKind, type DefinitionKind, type Outline } from '../outline.js'

/** What a reader of a simple format has found. Rows are 0-based. */
export interface ScannedEntry {
  /** Without a name it defines nothing, and only ends the entries of its level. */
  name?: string
  /** By default its name behind that of the entry around it. */
  qualifiedName?: string
  kind: DefinitionKind
  row: number
  /** It lies in the last entry of a lower level. */
  level: number
  /** By default it lasts until the next entry of its level or a lower one. */
  lastRow?: number
}

/** Bounds the length of a qualified name, and so the cost of a deeply nested file. */
const MOST_NESTING = 24

/** The outline of entries that are in order of row. The comments right above one belong to it. */
export function outlineOfEntries(entries: Iterable<ScannedEntry>, lineKinds: Uint8Array): Outline {
  const top: Nest[] = []
  const open: (Nest & { entry: ScannedEntry; children: Nest[] })[] = []
  /** By row, the last row of code before it. */
  const codeBefore = new Int32Array(lineKinds.length + 1).fill(-1)
  lineKinds.forEach((kind, row) => {
    codeBefore[row + 1] = kind === LineKind.blank || kind === LineKind.comment ? codeBefore[row]! : row
  })
  const close = (level: number, nextRow: number): void => {
    while (open.length > 0 && open.at(-1)!.entry.level >= level) {
      const { definition, entry } = open.pop()!
      definition.end = Math.max(entry.lastRow ?? codeBefore[nextRow]!, entry.row) + 1
    }
  }
  let lastRow = -1
  for (const entry of entries) {
    const { name, kind, row, level } = entry
    close(level, row)
    if (!name || open.length >= MOST_NESTING) continue
    const parent = open.at(-1)
    let first = row
    while (row > lastRow && first - 1 > lastRow && lineKinds[first - 1] === LineKind.comment) first--
    const qualifiedName = entry.qualifiedName ?? (parent ? `${parent.definition.qualifiedName}.${name}` : name)
    const definition = { name, qualifiedName, kind, line: row + 1, start: first + 1, end: row + 1, depth: open.length }
    const nest = { definition, entry, children: [] }
    ;(parent?.children ?? top).push(nest)
    open.push(nest)
    lastRow = row
  }
  close(-Infinity, lineKinds.length)
  untangle(top, 1, lineKinds.length)
  return { definitions: flatten(top).sort((a, b) => a.line - b.line), lineKinds }
}

/** For a format whose comments start with `#`. */
export function hashLineKinds(lines: readonly string[]): Uint8Array {
  const kinds = new Uint8Array(lines.length)
  lines.forEach((line, row) => {
    const first = line.trimStart()[0]
    if (first !== undefined) kinds[row] = first === '#' ? LineKind.comment : LineKind.code
  })
  return kinds
}
