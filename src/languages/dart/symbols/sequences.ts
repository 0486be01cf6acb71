// The grammar has no node for `a.b(c)` or for `List<int>`: their parts stand side by side among the children of another.
import { UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import type { SymbolReader } from '../../../syntax/symbols/reader.js'
import { instanceOf, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

const TYPE_PART = /^(?:type_identifier|type_arguments|nullable_type|function_type|record_type|void_type)$/
const SELECTOR = /selector$|^argument_part$|^arguments$/

export const isTypePart = ({ type }: SyntaxNode): boolean => TYPE_PART.test(type)

/** The types among some nodes. A prefix and its type are told from two types by the dot between them. */
export function readTypes(reader: SymbolReader, nodes: readonly SyntaxNode[]): Expr[] {
  const types: Expr[] = []
  nodes.forEach((node, at) => {
    const last = types.at(-1)
    if (node.type === 'type_arguments') {
      const args = readTypes(reader, node.children)
      if (last?.is === 'instance') last.args = args
    } else if (node.type === 'type_identifier') {
      const isPrefixed =
        last?.is === 'instance' &&
        nodes[at - 1]!.type === node.type &&
        nodes[at - 1]!.end + 1 === node.start &&
        /^[a-z_]/.test(nodes[at - 1]!.text)
      if (isPrefixed) last.of = reader.mention(node, last.of, 'type')
      else
        types.push(
          /^(?:dynamic|Object|Function)$/.test(node.text)
            ? UNKNOWN
            : instanceOf(reader.mention(node, undefined, 'type')),
        )
    } else if (isTypePart(node) && node.type !== 'nullable_type') types.push(reader.besides(node.children, UNKNOWN))
  })
  return types
}

function select(reader: SymbolReader, value: Expr, node: SyntaxNode): Expr {
  if (node.type === 'arguments') return reader.call(value, node.children)
  if (node.type === 'index_selector') return reader.besides([node], memberOf(value, '__at'))
  if (node.type === 'identifier') return reader.mention(node, value)
  return SELECTOR.test(node.type)
    ? node.children.reduce((inner, part) => select(reader, inner, part), value)
    : reader.besides([node], value)
}

/** The value of each expression among some nodes. */
export function readSequence(reader: SymbolReader, nodes: readonly SyntaxNode[]): Expr[] {
  const values: Expr[] = []
  for (const node of nodes) {
    const last = values.at(-1)
    if (last && SELECTOR.test(node.type)) values[values.length - 1] = select(reader, last, node)
    else if (node.type === 'cascade_section') {
      const steps = node.children.findIndex(({ type }) => !SELECTOR.test(type))
      node.children
        .slice(0, steps < 0 ? undefined : steps)
        .reduce((inner, part) => select(reader, inner, part), last ?? UNKNOWN)
      if (steps >= 0) readSequence(reader, node.children.slice(steps))
    } else if (node.type === 'type_identifier' || node.type === 'type_arguments') readTypes(reader, [node])
    else values.push(reader.value(node))
  }
  return values
}
