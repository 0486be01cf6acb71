import { outlineOf } from '../../../languages/lookup.js'
import type { SymbolRules } from '../../../languages/shared/symbols.js'
import { LineKind, type Definition } from '../../../syntax/outline.js'
import type { LineRange } from '../../../util/lines.js'
import { escapeRegExp } from '../../../util/text.js'

export interface Trimmed {
  lines: readonly string[]
  /** The lines that were emptied. */
  emptied: LineRange[]
}

/**
 * Empties the bodies of the functions that hold none of the words. Most of a large file is such bodies, and the
 * scanner finds them some thirty times faster than the parser reads them. Every line keeps its number.
 */
export function trimmed(path: string, lines: readonly string[], rules: SymbolRules, words: readonly string[]): Trimmed {
  const { definitions, lineKinds } = outlineOf(path, lines)
  const pattern = wordPattern(words)
  const heldUpTo = new Int32Array(lines.length + 1)
  lines.forEach((line, row) => (heldUpTo[row + 1] = heldUpTo[row]! + Number(pattern?.test(line) ?? false)))
  const kept = [...lines]
  const emptied: LineRange[] = []
  for (const definition of definitions) {
    const { kind, line, end } = definition
    const runs = kind === 'function' || kind === 'method' || kind === 'test'
    if (!runs || line <= (emptied.at(-1)?.end ?? 0) || heldUpTo[end]! > heldUpTo[line - 1]!) continue
    const indented = rules.bodyOf?.(lines, definition)
    const body = rules.bodyOf ? indented && { ...indented, end } : withinBraces(lines, lineKinds, definition)
    if (!body || body.start > body.end) continue
    kept.fill('', body.start - 1, body.end)
    if (indented) kept[body.start - 1] = indented.filler
    emptied.push({ start: body.start, end: body.end })
  }
  return { lines: kept, emptied }
}

/** The lines between the brace that ends a header and the one that starts the last line. */
function withinBraces(lines: readonly string[], kinds: Uint8Array, { line, end }: Definition): LineRange | undefined {
  const indentOf = (number: number): number => lines[number - 1]!.search(/\S|$/)
  const opens = (number: number): boolean => lines[number - 1]!.trimEnd().endsWith('{')
  const indent = indentOf(end)
  if (end === line || lines[end - 1]![indent] !== '}') return undefined
  let header = end - 1
  while (header > line && (kinds[header - 1] !== LineKind.code || indentOf(header) > indent)) header--
  // A long header may go on in lines that are indented more.
  if (header === line) while (header < end - 1 && !opens(header) && !lines[header - 1]!.includes('{')) header++
  return opens(header) ? { start: header + 1, end: end - 1 } : undefined
}

/** Matches any of the words where it stands alone. Undefined for no words. */
export function wordPattern(words: readonly string[], flags = ''): RegExp | undefined {
  return words.length > 0 ? new RegExp(`(?<!\\w)(?:${words.map(escapeRegExp).join('|')})(?!\\w)`, flags) : undefined
}
