import { CONSTRUCTOR, ITEM, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readBlock,
  readFirst,
  readNothing,
  readReturn,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, callOf, declared, either, instanceOf, memberOf, resultOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { sumOf } from '../../../util/collections.js'
import { declarationRules, readBody, readParameters, typeRules, variableTypeOf } from './declarations.js'

/** The receiver of `a.b`, `a.b()` and `Outer.super.b()`. */
function receiverOf(reader: SymbolReader, node: SyntaxNode): Expr | undefined {
  const object = node.get('object')
  const value = object && reader.value(object)
  const isQualified = node.children.some((child) => child.type === 'super' && child !== object)
  if (!value || !isQualified) return value
  const isOwn = object.text === reader.frame.owner?.name
  return isOwn ? { is: 'super', of: reader.frame.self } : { is: 'instance', of: value, isConcrete: true }
}

const readNew: ReadRule = (reader, node) => {
  const outer = node.first?.field === undefined ? node.first : undefined
  reader.value(outer)
  const type = reader.type(node.get('type'))
  if (type.is !== 'instance') return UNKNOWN
  const call = Object.assign(reader.call(type.of, node.get('arguments')?.children ?? []), {
    isNew: true,
    typeArgs: type.args,
  })
  const body = node.find('class_body')
  if (!body) return call
  const symbol = reader.declare('type', undefined, body, { isLiteral: true, bases: [type] })
  readBody(reader, symbol, body)
  return declared(symbol)
}

const readLambda: ReadRule = (reader, node, expected = UNKNOWN) => {
  const symbol = reader.declare('function', undefined, node)
  return reader.inFunction(symbol, reader.frame.self, () => {
    const [list, body] = [node.get('parameters')!, node.get('body')!]
    if (list.type === 'formal_parameters')
      symbol.parameters = readParameters(reader, list).map(({ type }) => ({ type }))
    else
      symbol.parameters = (list.type === 'identifier' ? [list] : list.children).map((name, position) => {
        reader.local(name, name, name.start, { value: { is: 'parameter', of: expected, position } })
        return {}
      })
    reader.frame.result = callOf(expected)
    if (body.type === 'block') reader.values(body.children)
    else reader.frame.returns.push(reader.value(body, reader.frame.result))
  })
}

const readBinary: ReadRule = (reader, node) => {
  const sides = node.children.map((side) => reader.value(side))
  if (/^(?:[=!<>]=|[<>]|&&|\|\|)$/.test(node.tokens[0] ?? '')) return builtin('boolean')
  const literal = (name: string): Expr | undefined => sides.find((side) => side.is === 'builtin' && side.name === name)
  const isInt = (side: Expr): boolean => side.is === 'builtin' && side.name === 'int'
  // With an `int`, the other side decides, or is promoted to one.
  const others = sides.filter((side) => !isInt(side))
  return literal('String') ?? literal('double') ?? (others.length === 0 ? sides[0] : either(others))
}

/** A variable that a pattern, a resource or a `catch` declares. */
function bindTyped(reader: SymbolReader, name: SyntaxNode | undefined, type: Expr | undefined, value?: Expr): void {
  if (name) reader.local(name, name, name.start, { type, value })
}

export const symbolGrammar: SymbolGrammar = {
  types: typeRules,
  values: {
    ...forEach(Object.keys(typeRules).join(' '), (reader, node) => ({ is: 'class', of: reader.type(node) })),
    ...declarationRules,
    ...forEach('block for_statement catch_clause try_with_resources_statement switch_block switch_rule', readBlock),
    ...forEach('parenthesized_expression update_expression', readFirst),
    ...forEach('break_statement continue_statement', () => UNKNOWN),
    ...forEach('true false', readAs('boolean')),
    ...forEach(
      'decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal',
      (_, { text }) => builtin(/l$/i.test(text) ? 'long' : 'int'),
    ),
    ...forEach('decimal_floating_point_literal hex_floating_point_literal', (_, { text }) =>
      builtin(/f$/i.test(text) ? 'float' : 'double'),
    ),
    string_literal: readAs('String'),
    character_literal: readAs('char'),
    null_literal: readNothing,
    return_statement: readReturn,
    object_creation_expression: readNew,
    lambda_expression: readLambda,
    binary_expression: readBinary,
    labeled_statement: (reader, node) => reader.value(node.last),
    identifier: (reader, node) => reader.mention(node, undefined, 'field'),
    this: (reader) => reader.frame.self,
    super: (reader) => ({ is: 'super', of: reader.frame.self }),
    unary_expression: (reader, node) => reader.value(node.first),
    class_literal: (reader, node) => builtin('Class', reader.type(node.first)),
    array_access: (reader, node) => reader.besides([node.last!], memberOf(reader.value(node.first), ITEM)),
    field_access(reader, node) {
      const [receiver = UNKNOWN, field] = [receiverOf(reader, node), node.get('field')!]
      return field.type === 'this' ? { is: 'self', of: instanceOf(receiver) } : reader.mention(field, receiver, 'field')
    },
    method_invocation(reader, node) {
      const call = reader.call(
        reader.mention(node.get('name')!, receiverOf(reader, node), 'function'),
        node.get('arguments')?.children ?? [],
      )
      const typeArgs = node.get('type_arguments')
      return typeArgs ? Object.assign(call, { typeArgs: reader.types(typeArgs.children) }) : call
    },
    explicit_constructor_invocation(reader, node) {
      const word = node.get('constructor')!
      reader.value(node.get('object'))
      reader.call(
        reader.mention({ text: CONSTRUCTOR, start: word.start }, reader.value(word)),
        node.get('arguments')?.children ?? [],
      )
    },
    method_reference(reader, node) {
      const receiver = reader.value(node.first)
      return node.has('new')
        ? reader.mention({ text: CONSTRUCTOR, start: node.end - 1 }, receiver)
        : reader.mention(node.last!, receiver, 'function')
    },
    cast_expression(reader, node) {
      const type = either(reader.types(node.all('type')))
      reader.value(node.get('value'), type)
      return type
    },
    assignment_expression(reader, node) {
      const target = reader.value(node.first)
      reader.value(node.last, target)
      return target
    },
    ternary_expression: (reader, node, expected) =>
      either(node.children.map((part) => reader.value(part, expected)).slice(1)),
    array_creation_expression(reader, node) {
      const sizes = node.all('dimensions')
      reader.values([...sizes, ...node.all('value')])
      const count = sumOf(sizes, ({ type, text }) => (type === 'dimensions' ? text.split('[').length - 1 : 1))
      return Array.from({ length: count }).reduce<Expr>(
        (element) => builtin('Array', element),
        reader.type(node.get('type')),
      )
    },
    instanceof_expression(reader, node) {
      reader.values([node.first!, ...node.all('pattern')])
      bindTyped(reader, node.get('name'), reader.type(node.get('right')))
      return builtin('boolean')
    },
    ...forEach('type_pattern record_pattern_component', (reader, node) =>
      bindTyped(reader, node.last, node.first?.text === 'var' ? UNKNOWN : reader.type(node.first)),
    ),
    catch_formal_parameter: (reader, node) => bindTyped(reader, node.get('name'), reader.type(node.find('catch_type'))),
    resource: (reader, node) =>
      node.get('name')
        ? bindTyped(reader, node.get('name'), variableTypeOf(reader, node), reader.value(node.get('value')))
        : reader.value(node.first),
    enhanced_for_statement: (reader, node) =>
      reader.inBlock(() => {
        const item = resultOf(resultOf(reader.value(node.get('value')), 'iterator'), 'next')
        reader.local(node.get('name')!, node.get('name')!, node.get('value')!.end, {
          type: variableTypeOf(reader, node),
          value: item,
        })
        reader.value(node.get('body'))
      }),
    // The constant of an enum stands alone after `case`.
    switch_expression(reader, node) {
      const subject = reader.value(node.get('condition'))
      reader.inFrame({ subject }, () => reader.value(node.get('body')))
    },
    switch_label(reader, node) {
      for (const label of node.children) {
        if (label.type === 'identifier') reader.mention(label, reader.frame.subject, 'field', 'key')
        else reader.value(label)
      }
    },
  },
}
