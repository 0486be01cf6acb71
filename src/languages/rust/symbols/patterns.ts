import { ITEM, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import type { SymbolReader } from '../../../syntax/symbols/reader.js'
import { instanceOf, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { readPath, wordOf } from './paths.js'

/** The members by which the prelude's `Option` and `Result` say what they hold. */
export const HELD = '__held'
const FAILURE = '__failure'

const MOST_PARTS = 32

/** Declares the variables of a pattern that is matched against a value. They can be named from the offset `from` on. */
export function bindPattern(reader: SymbolReader, pattern: SyntaxNode | undefined, value: Expr, from: number): void {
  const bind = (inner: SyntaxNode | undefined, part: Expr): void => bindPattern(reader, inner, part, from)
  if (!pattern) return
  // `..` skips any number of parts.
  const bindParts = (first: number, whole: Expr): void => {
    const skip = pattern.children.findIndex(({ type }) => type === 'remaining_field_pattern')
    pattern.children.forEach((part, at) => {
      const isPlaced = at < MOST_PARTS && (skip < 0 || at < skip)
      if (at >= first) bind(part, isPlaced ? memberOf(whole, String(pattern.positionOf(at)), 'field') : UNKNOWN)
    })
  }
  switch (pattern.type) {
    case 'identifier':
      if (/^[A-Z]/.test(pattern.text)) reader.value(pattern)
      else reader.local(wordOf(pattern), pattern, from, { value })
      return
    case 'tuple_pattern': {
      bindParts(0, value)
      return
    }
    case 'slice_pattern': {
      pattern.children.forEach((part) => bind(part, memberOf(value, ITEM)))
      return
    }
    case 'tuple_struct_pattern': {
      const [path, ...parts] = pattern.children
      const type = readPath(reader, path!)
      if (/^(?:Some|Ok|Err|Poll::Ready)$/.test(path!.text)) {
        bind(parts[0], memberOf(value, path!.text === 'Err' ? FAILURE : HELD))
        return
      }
      bindParts(1, { is: 'variant', of: instanceOf(type), whole: value })
      return
    }
    case 'struct_pattern': {
      const type: Expr = { is: 'variant', of: reader.type(pattern.get('type')), whole: value }
      for (const field of pattern.children.filter((part) => part.type === 'field_pattern')) {
        const name = wordOf(field.get('name')!)
        const member = reader.mention(name, type, 'field', 'key')
        if (field.has(':')) bind(field.get('pattern'), member)
        else reader.local(name, field, from, { value: member })
      }
      return
    }
    case 'ref_pattern':
    case 'mut_pattern':
    case 'reference_pattern':
    case 'or_pattern':
    case 'captured_pattern': {
      pattern.children.forEach((part) => bind(part, value))
      return
    }
    default:
      reader.value(pattern)
  }
}
