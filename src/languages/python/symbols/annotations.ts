import { NOTHING, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readFirstType,
  readNothing,
  type ReadRule,
  type ReadRules,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, declared, either, instanceOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

/** `Optional` of `typing.Optional`. */
export function lastWordOf(node: SyntaxNode | undefined): string {
  return (node?.type === 'identifier' ? node : node?.get('attribute'))?.text ?? ''
}

const readName: ReadRule = (reader, node) => {
  const [name, value] = [lastWordOf(node), reader.value(node)]
  if (name === 'Self') return reader.frame.owner ? { is: 'self', of: declared(reader.frame.owner) } : UNKNOWN
  return /^(?:Any|object|type|Callable|[tT]uple)$/.test(name) ? UNKNOWN : instanceOf(value)
}

const readGeneric: ReadRule = (reader, node) => {
  const generic = reader.value(node.first)
  const nodes = node.type === 'subscript' ? node.all('subscript') : node.last!.children
  const name = lastWordOf(node.first)
  if (name === 'Literal') return reader.besides(nodes, builtin('str'))
  if (name === 'Callable') return readCallable(reader, node, nodes)
  if (name === 'Annotated') return reader.besides(nodes.slice(1), reader.type(nodes[0]))
  const args = reader.types(nodes)
  if (/^(?:Optional|Union|Final|ClassVar|Required|NotRequired|Awaitable|InitVar)$/.test(name)) return either(args)
  if (name === 'Coroutine') return args.at(-1)
  if (/^[tT]ype$/.test(name)) return { is: 'class', of: either(args) }
  if (/^[tT]uple$/.test(name))
    return nodes.at(-1)?.text === '...' ? builtin('list', args[0]!) : { is: 'tuple', parts: args }
  return instanceOf(generic, args)
}

function readCallable(reader: SymbolReader, node: SyntaxNode, [taken, result]: readonly SyntaxNode[]): Expr {
  const list = taken?.type === 'type' ? taken.first : taken
  const parameters = reader.types(list?.type === 'list' ? list.children : []).map((type) => ({ type }))
  return declared(reader.declare('function', undefined, node, { parameters, type: reader.type(result) }))
}

export const annotationRules: ReadRules = {
  ...forEach('type parenthesized_expression', readFirstType),
  ...forEach('identifier attribute', readName),
  ...forEach('generic_type subscript', readGeneric),
  ...forEach('union_type binary_operator', (reader, node) => either(reader.types(node.children))),
  none: readNothing,
  call: (reader, node) => instanceOf(reader.value(node)),
  member_type: (reader, node) => instanceOf(reader.mention(node.last!, reader.value(node.first), 'any')),
  // A type in quotes is code.
  string(reader, node) {
    const [, quote = '', content] = /^("{1,3}|'{1,3})([^"']+)\1$/.exec(node.text) ?? []
    const statement = content === undefined ? undefined : reader.parse(content, node.start + quote.length)?.first
    return statement?.type === 'expression_statement' ? reader.type(statement.first) : NOTHING
  },
}
