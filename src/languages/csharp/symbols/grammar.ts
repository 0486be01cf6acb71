import { ITEM, UNKNOWN, type CallExpr, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readBlock,
  readError,
  readFirst,
  readNothing,
  readReturn,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, callOf, either, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { declarationRules, INDEXER, readParameters, readPath, typeOf, typeRules } from './declarations.js'

/** `this` and `base` are keywords, and no nodes. */
function receiverOf(reader: SymbolReader, node: SyntaxNode): Expr {
  const written = node.get('expression')
  if (written) return reader.value(written)
  return node.has('base') ? { is: 'super', of: reader.frame.self } : reader.frame.self
}

/** A name, or a member of a value. */
function readNamed(reader: SymbolReader, node: SyntaxNode): { name: Expr; args?: Expr[] } {
  if (node.type === 'identifier' || node.type === 'generic_name') return readPath(reader, node)
  if (node.type === 'member_access_expression')
    return readPath(reader, node.get('name')!, undefined, receiverOf(reader, node))
  if (node.type !== 'conditional_access_expression') return { name: reader.value(node) }
  const [receiver, member] = [reader.value(node.get('condition')), node.last!.get('name')]
  return member
    ? readPath(reader, member, undefined, receiver)
    : { name: reader.besides([node.last!], memberOf(receiver, INDEXER)) }
}

function readCall(reader: SymbolReader, callee: Expr, list: SyntaxNode | undefined, typeArgs?: Expr[]): CallExpr {
  const call = Object.assign(reader.call(callee, list?.children ?? []), { typeArgs })
  // Named arguments stand in any order.
  if (list?.children.some((argument) => argument.get('name'))) call.args = call.args.map(() => UNKNOWN)
  return call
}

/** `{ Name = … }` sets members of the object. */
function readInitializer(reader: SymbolReader, object: Expr, items: readonly SyntaxNode[] = []): void {
  for (const item of items) {
    const isMember = /^(?:assignment_expression|with_initializer)$/.test(item.type) && item.first?.type === 'identifier'
    if (isMember) reader.value(item.last, reader.mention(item.first, object, undefined, 'use'))
    else reader.value(item)
  }
}

const readNew: ReadRule = (reader, node, expected = UNKNOWN) => {
  const type = node.get('type') ? reader.type(node.get('type')) : expected
  const named = node.get('type') && type.is === 'instance' ? type : undefined
  const call = Object.assign(
    readCall(reader, named?.of ?? { is: 'class', of: type }, node.find('argument_list'), named?.args),
    { isNew: true },
  )
  readInitializer(reader, type, node.find('initializer_expression')?.children)
  return named ? call : type
}

const readLambda: ReadRule = (reader, node, expected = UNKNOWN) => {
  const symbol = reader.declare('function', undefined, node)
  return reader.inFunction(symbol, reader.frame.self, () => {
    const [list, body = node.last!] = [node.get('parameters'), node.get('body')]
    const names =
      list?.type === 'implicit_parameter'
        ? [list]
        : (list?.children.flatMap((one) => (one.get('type') ? [] : one.all('name'))) ?? [])
    names.forEach((name, position) =>
      reader.local(name, name, name.start, { value: { is: 'parameter', of: expected, position } }),
    )
    symbol.parameters = (names.length > 0 ? names : readParameters(reader, list)).map(() => ({}))
    reader.frame.result = callOf(expected)
    if (body.type === 'block') reader.values(body.children)
    else reader.frame.returns.push(reader.value(body, reader.frame.result))
  })
}

/** A variable that a pattern, an `out` or a `catch` declares. */
const readTyped: ReadRule = (reader, node) => {
  const [type, name] = [typeOf(reader, node), node.get('name')]
  if (name) reader.local(name, name, name.start, { type })
  for (const part of node.children.filter(({ field }) => !field))
    reader.inFrame({ subject: type }, () => reader.value(part))
  return type ?? UNKNOWN
}

export const symbolGrammar: SymbolGrammar = {
  types: typeRules,
  values: {
    ...declarationRules,
    ...forEach('predefined_type array_type nullable_type', (reader, node) => ({ is: 'class', of: reader.type(node) })),
    ...forEach('identifier generic_name member_access_expression conditional_access_expression', (reader, node) => {
      const { name, args } = readNamed(reader, node)
      return args ? { is: 'class', of: { is: 'instance', of: name, args } } : name
    }),
    ...forEach('qualified_name alias_qualified_name', (reader, node) => readPath(reader, node).name),
    ...forEach('block for_statement using_statement catch_clause switch_section switch_expression_arm', readBlock),
    ...forEach(
      'parenthesized_expression postfix_unary_expression ref_expression checked_expression arrow_expression_clause',
      readFirst,
    ),
    ...forEach('object_creation_expression implicit_object_creation_expression', readNew),
    ...forEach('lambda_expression anonymous_method_expression', readLambda),
    ...forEach('declaration_expression declaration_pattern recursive_pattern catch_declaration', readTyped),
    ...forEach(
      'string_literal verbatim_string_literal raw_string_literal interpolated_string_expression',
      readAs('string'),
    ),
    ...forEach('default_expression array_creation_expression', (reader, node) =>
      reader.besides(node.children.slice(1), reader.type(node.get('type'))),
    ),
    ...forEach('typeof_expression sizeof_expression type_pattern', (reader, node) => {
      reader.type(node.first)
    }),
    ERROR: readError,
    boolean_literal: readAs('bool'),
    character_literal: readAs('char'),
    integer_literal: (_, { text }) => (/^\d{1,9}$/.test(text) ? builtin('int') : UNKNOWN),
    null_literal: readNothing,
    return_statement: readReturn,
    argument: (reader, node, expected) =>
      node.has('this')
        ? reader.frame.self
        : reader.value(
            node.children.find(({ field }) => !field),
            expected,
          ),
    invocation_expression(reader, node) {
      const { name, args } = readNamed(reader, node.get('function')!)
      return readCall(reader, name, node.get('arguments'), args)
    },
    element_access_expression: (reader, node) =>
      reader.besides(node.all('subscript'), memberOf(receiverOf(reader, node), INDEXER)),
    await_expression: (reader, node) => memberOf(reader.value(node.first), '__awaited'),
    cast_expression: (reader, node) => reader.besides(node.all('value'), reader.type(node.get('type'))),
    as_expression: (reader, node) => reader.besides(node.all('left'), reader.type(node.get('right'))),
    conditional_expression: (reader, node, expected) =>
      either(node.children.map((part) => reader.value(part, expected)).slice(1)),
    binary_expression(reader, node, expected) {
      const sides = node.children.map((side) => reader.value(side, expected))
      return node.has('??') ? either(sides) : UNKNOWN
    },
    assignment_expression(reader, node) {
      const target = reader.value(node.get('left'))
      reader.value(node.get('right'), target)
      return target
    },
    with_expression(reader, node) {
      const original = node.has('this') ? reader.frame.self : reader.value(node.first)
      readInitializer(
        reader,
        original,
        node.children.filter(({ type }) => type === 'with_initializer'),
      )
      return original
    },
    subpattern(reader, node) {
      if (node.children.length > 1 && node.first?.type === 'identifier')
        reader.mention(node.first, reader.frame.subject ?? UNKNOWN)
      reader.inFrame({ subject: undefined }, () => reader.value(node.last))
    },
    foreach_statement: (reader, node) =>
      reader.inBlock(() => {
        const [left, value] = [node.get('left')!, memberOf(reader.value(node.get('right')), ITEM)]
        const type = typeOf(reader, node)
        if (left.type === 'identifier') reader.local(left, left, left.start, { type, value })
        else for (const part of left.children) reader.local(part, part, part.start, {})
        reader.value(node.get('body'))
      }),
  },
}
