import type { SymbolRules } from '../../../languages/shared/symbols.js'
import { LineKind, ownerNameOf, type Definition } from '../../../syntax/outline.js'
import { groupedBy } from '../../../util/collections.js'
import type { LineRange } from '../../../util/lines.js'
import { escapeRegExp } from '../../../util/text.js'
import { roleOf } from '../../files/roles.js'
import type { SourceFile } from '../../files/source-file.js'

export interface Trimmed {
  lines: readonly string[]
  /** The lines that were emptied. */
  emptied: LineRange[]
  /** The outer definitions that were left out whole. */
  dropped: string[]
}

/** What a parse must have: the functions that hold a word, those that assign a field, and the one at a line. */
export interface Wanted {
  words: readonly string[]
  field?: string
  line?: number
  /** Of the outer definitions, only those that the wanted code names. */
  isNarrow?: boolean
  /** An outer definition to keep in any case. */
  outer?: string
}

/** A body this short costs less to keep than to parse again. */
const SHORT_BODY = 3

/**
 * Empties the bodies of the functions that are not wanted. Most of a large file is such bodies, and the scanner finds
 * them far faster than the parser reads them. Every line keeps its number.
 */
export function trimmed(
  lines: readonly string[],
  { path, outline: { definitions, lineKinds } }: SourceFile,
  rules: SymbolRules,
  wanted: Wanted,
): Trimmed {
  const patterns = [wordPattern(wanted.words), wanted.field === undefined ? undefined : assignmentOf(wanted.field)]
  const heldUpTo = new Int32Array(lines.length + 1)
  lines.forEach(
    (text, row) =>
      (heldUpTo[row + 1] = heldUpTo[row]! + Number(row + 1 === wanted.line || patterns.some((one) => one?.test(text)))),
  )
  // The lines that open or close a comment or a string have to stay.
  const kept = lines.map((text, row) =>
    lineKinds[row] === LineKind.comment && !/['"`{}]|\/\*|\*\//.test(text) ? '' : text,
  )
  const emptied: LineRange[] = []
  const isTest = roleOf(path) === 'test'
  for (const definition of definitions) {
    const { kind, name, line, start, end } = definition
    const runs = kind === 'function' || kind === 'method' || kind === 'test'
    // Constructors stay: most fields are assigned there, and they call others without naming them.
    if (
      !runs ||
      line <= (emptied.at(-1)?.end ?? 0) ||
      heldUpTo[end]! > heldUpTo[line - 1]! ||
      rules.setUps?.test(name) === true ||
      name === ownerNameOf(definition)
    )
      continue
    const first = rules.indents?.bodyOf(lines, definition)
    const body = rules.indents ? first && { start: first, end } : withinBraces(lines, lineKinds, definition)
    // Nothing calls a test case, so its header can go too.
    const isCase =
      isTest &&
      kind === 'method' &&
      rules.indents?.testCases.test(name) === true &&
      heldUpTo[end] === heldUpTo[start - 1]
    const range = isCase && body ? { start, end } : body
    if (!range || (!isCase && range.end - range.start < SHORT_BODY)) continue
    kept.fill('', range.start - 1, range.end)
    // On the last line, so that the function ends where it did.
    if (rules.indents)
      kept[range.end - 1] = `${/^\s*/.exec(lines[line - 1]!)![0]}${isCase ? '' : ' '}${rules.indents.emptyStatement}`
    emptied.push(range)
  }
  const isWanted = ({ name, start, end }: Definition): boolean =>
    name === wanted.outer || heldUpTo[end]! > heldUpTo[start - 1]!
  const unused = wanted.isNarrow && rules.indents ? unusedAmong(definitions, kept, lineKinds, isWanted) : []
  for (const { start, end } of unused) kept.fill('', start - 1, end)
  return { lines: kept, emptied, dropped: unused.map(({ name }) => name) }
}

/** The outer definitions that are not wanted, and that nothing which stays names. */
function unusedAmong(
  definitions: readonly Definition[],
  lines: readonly string[],
  kinds: Uint8Array,
  isWanted: (definition: Definition) => boolean,
): Definition[] {
  const outer = definitions.filter((one) => one.depth === 0 && /^\S/.test(lines[one.line - 1]!) && !isWanted(one))
  const byName = groupedBy(outer, ({ name }) => name)
  const isOptional = new Uint8Array(lines.length)
  for (const { start, end } of outer) isOptional.fill(1, start - 1, end)
  const staying = [lines.filter((_, row) => !isOptional[row] && kinds[row] !== LineKind.import)]
  for (const part of staying)
    for (const word of part.join('\n').match(/[\w\x80-\uffff]+/g) ?? []) {
      for (const { start, end } of byName.get(word) ?? []) staying.push(lines.slice(start - 1, end))
      byName.delete(word)
    }
  return [...byName.values()].flat()
}

/** Matches where a field of that name may be given a value. */
export function assignmentOf(field: string): RegExp {
  return new RegExp(
    `\\.${escapeRegExp(field)}(?:[:,][^=\\n(]{0,200})? ?=(?!=)|(?:as|for) \\w+\\.${escapeRegExp(field)}\\b`,
  )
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
