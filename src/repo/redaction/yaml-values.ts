import { lineEndOf, matchAt, type TextSpan } from './spans.js'

/** A scalar in the block below a YAML key. */
export interface Scalar extends TextSpan {
  /** Its own, or that of the list that it is in. Absent where that is the key above the block. */
  key: string | undefined
}

const BLOCK_HEADER = /(?:[|>][+-]?\d?)?[ \t]{0,80}(?:#[^\n]*)?(?=\n)/y
const ENTRY = /^([ \t]*(?:- +)?)(?:["']?([\w./-]{1,200})["']?:(?:[ \t]+|$))?/
const SCALAR = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'|(?![#{[&*!])(\S.*?)(?= #|$))/

/** The column of what follows the indentation and the dashes of a line. */
export function columnOf(line: string): number {
  return /^[ \t]*(?:- +)*/.exec(line)![0].length
}

/**
 * The scalars below a key that ends at `from` and starts in `column`. Undefined when a value
 * follows on the key's own line. The text is not parsed: a template or a snippet in a doc is seldom valid YAML.
 */
export function scalarsBelow(text: string, from: number, column: number): Scalar[] | undefined {
  const header = matchAt(BLOCK_HEADER, text, from)?.[0]
  if (header === undefined) return undefined
  const end = endOfBlock(text, from + header.length, column)
  if (/^[|>]/.test(header)) return [trimmed(text, undefined, from + header.length, end)]
  const scalars: Scalar[] = []
  let key: string | undefined
  for (let start = from + header.length + 1; start < end;) {
    let lineEnd = lineEndOf(text, start)
    const [lead, indent, own] = ENTRY.exec(text.slice(start, lineEnd))!
    key = own ?? key
    const at = start + lead.length
    const [, double, single, bare] = SCALAR.exec(text.slice(at, lineEnd)) ?? []
    const quoted = double ?? single
    if (bare !== undefined && /^[|>][+-]?\d?$/.test(bare.trimEnd())) {
      const blockEnd = endOfBlock(text, lineEnd, own === undefined ? indent!.length - 1 : indent!.length)
      scalars.push(trimmed(text, key, lineEnd, blockEnd))
      lineEnd = blockEnd
    } else if (quoted !== undefined) scalars.push({ key, start: at + 1, end: at + 1 + quoted.length })
    else if (bare !== undefined) scalars.push(trimmed(text, key, at, at + bare.length))
    start = lineEnd + 1
  }
  return scalars
}

/** A key owns the lines that are indented deeper, and the entries of a list at its own depth. */
function endOfBlock(text: string, from: number, column: number): number {
  let end = from
  for (let start = from + 1; start < text.length; start = lineEndOf(text, start) + 1) {
    const depth = matchAt(/[ \t]*/y, text, start)![0].length
    if (text[start + depth] === '\n' || text[start + depth] === '#' || text.startsWith('{{', start + depth)) continue
    if (depth < column || (depth === column && !text.startsWith('- ', start + depth))) break
    end = lineEndOf(text, start)
  }
  return end
}

function trimmed(text: string, key: string | undefined, from: number, to: number): Scalar {
  const rest = text.slice(from, to).trimStart()
  return { key, start: to - rest.length, end: to - rest.length + rest.trimEnd().length }
}
