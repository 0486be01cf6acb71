import { ITEM, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readBlock,
  readFirst,
  readNothing,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, instanceOf, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { bindNames, declarationRules, typeRules } from './declarations.js'

/** In brackets before a call, this is a type and no index. */
const TYPE_ARGUMENT = /^(?:\*|\[|map\[|(?:\w+\.)?[A-Z]|(?:any|bool|byte|error|rune|string|u?int\d*|float\d+)$)/

const KEY = '__key'

const readCall: ReadRule = (reader, node) => {
  const [callee, args] = [node.get('function')!, node.get('arguments')?.children ?? []]
  const name = callee.type === 'identifier' ? callee.text : ''
  if (name === 'make' || name === 'new') return reader.besides(args.slice(1), reader.type(args[0]))
  const isInstantiated = callee.type === 'index_expression' && TYPE_ARGUMENT.test(callee.last!.text)
  const value = reader.value(isInstantiated ? callee.first : callee)
  // The brackets may hold a type of the package's own as well.
  if (value.is === 'name' && value.orSelf && value.of?.is === 'name') value.of.role = 'call'
  const call = reader.call(value, args)
  const typeArgs = isInstantiated ? [callee.last!] : node.get('type_arguments')?.children
  if (typeArgs) call.typeArgs = reader.types(typeArgs)
  // One call may give all of the arguments.
  call.isOpen = args.at(-1)?.type === 'variadic_argument' || (args.length === 1 && args[0]!.type === 'call_expression')
  return name === 'append' ? call.args[0] : call
}

/** The grammar takes `f[T](x)` for a conversion, and `list[i](x)` too. */
const readConversion: ReadRule = (reader, node) => {
  const [type, operand] = [node.get('type')!, node.get('operand')!]
  if (type.type !== 'generic_type') return reader.besides([operand], reader.type(type))
  const asValue = (name: SyntaxNode): Expr =>
    reader.mention(name.last ?? name, name.first && reader.mention(name.first))
  const call = reader.call(asValue(type.first!), [operand])
  call.typeArgs = type.last!.children.map(({ first }) =>
    /identifier|qualified/.test(first!.type) ? instanceOf(asValue(first!)) : reader.type(first),
  )
  return call
}

function readLiteral(reader: SymbolReader, body: SyntaxNode | undefined, type: Expr): Expr {
  const isCollection = type.is === 'builtin'
  const item = isCollection ? type.args!.at(-1)! : memberOf(type, ITEM)
  for (const element of body?.children ?? []) {
    const [key, value] =
      element.type === 'keyed_element' ? [element.first!.first, element.last!.first] : [undefined, element.first]
    if (key?.type === 'identifier' && !isCollection) reader.mention(key, type, 'field', 'key')
    else reader.value(key, memberOf(type, KEY))
    reader.value(value, item)
  }
  return type
}

const readTypeSwitch: ReadRule = (reader, node) =>
  reader.inBlock(() => {
    reader.value(node.get('initializer'))
    const [alias, value] = [node.get('alias')?.first, reader.value(node.get('value'))]
    for (const branch of node.children.filter(({ type }) => type.endsWith('_case')))
      reader.inBlock(() => {
        const types = reader.types(branch.all('type'))
        if (alias) reader.local(alias, alias, branch.start, { value: types.length === 1 ? types[0] : value })
        reader.values(branch.children.filter(({ field }) => field !== 'type'))
      })
  })

export const symbolGrammar: SymbolGrammar = {
  types: typeRules,
  values: {
    ...forEach(Object.keys(typeRules).join(' '), (reader, node) => ({ is: 'class', of: reader.type(node) })),
    ...declarationRules,
    ...forEach(
      'block if_statement for_statement expression_switch_statement expression_case default_case communication_case',
      readBlock,
    ),
    ...forEach('parenthesized_expression variadic_argument', readFirst),
    ...forEach('interpreted_string_literal raw_string_literal int_literal', readAs('basic')),
    nil: readNothing,
    call_expression: readCall,
    type_conversion_expression: readConversion,
    type_switch_statement: readTypeSwitch,
    identifier: (reader, node) => reader.mention(node),
    selector_expression: (reader, node) => reader.mention(node.last!, reader.value(node.first)),
    composite_literal(reader, node) {
      const type = reader.type(node.get('type'))
      return readLiteral(reader, node.get('body'), type.is === 'instance' ? { ...type, isConcrete: true } : type)
    },
    literal_value: (reader, node, expected) => readLiteral(reader, node, expected ?? UNKNOWN),
    type_assertion_expression: (reader, node) => reader.besides([node.first!], reader.type(node.last)),
    type_instantiation_expression(reader, node) {
      const [type] = reader.types(node.children)
      return type?.is === 'instance' ? Object.assign(type.of, { space: undefined }) : UNKNOWN
    },
    index_expression: (reader, node) =>
      reader.besides([node.last!], { ...memberOf(reader.value(node.first), ITEM), orSelf: true }),
    unary_expression: (reader, node) =>
      node.has('<-') ? memberOf(reader.value(node.first), ITEM) : reader.value(node.first),
    ...forEach('slice_expression binary_expression', (reader, node) => {
      const [first, second] = node.children.map((part) => reader.value(part))
      return /^(?:[=!<>]=|[<>]|&&|\|\|)$/.test(node.tokens[0] ?? '')
        ? builtin('basic')
        : first?.is === 'builtin'
          ? second
          : first
    }),
    ...forEach('short_var_declaration receive_statement range_clause', (reader, node) => {
      const [left, right] = [node.get('left'), node.get('right')!]
      const values = (right.type === 'expression_list' ? right.children : [right]).map((value) => reader.value(value))
      if (!node.has(':=')) {
        reader.values(left?.children)
        return
      }
      bindNames(
        reader,
        left!.children,
        node,
        node.type === 'range_clause' ? [KEY, ITEM].map((part) => memberOf(values[0]!, part)) : values,
      )
    }),
  },
}
