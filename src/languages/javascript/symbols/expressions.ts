import { CONSTRUCTOR, ITEM, NOTHING, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readFirst,
  readNothing,
  type ReadRule,
  type ReadRules,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { anyOf, builtin, declared, either, instanceOf, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { bare, FUNCTIONS, readClass, readNamed, readObject, readProperties } from './classes.js'
import { awaited, readFunction } from './functions.js'
import { exportValue, exportWhole, moduleNamedBy, OWN_MODULE, WHOLE } from './modules.js'

const EXPORTS = /^(?:module\.)?exports$/

function spells(node: SyntaxNode | undefined, pattern: RegExp): boolean {
  return node !== undefined && node.end - node.start < 100 && pattern.test(node.text)
}

const readCall: ReadRule = (reader, node) => {
  const [callee, list] = [node.get('function') ?? node.get('constructor')!, node.get('arguments')]
  const args = list?.type === 'arguments' ? list.children : list ? [list] : []
  if (callee.type === 'import') return reader.besides(args, builtin('Promise', moduleNamedBy(args[0])))
  if (spells(callee, /^require$/) && args[0]?.type === 'string')
    return reader.mention({ text: WHOLE, start: callee.start }, moduleNamedBy(args[0]), 'any')
  // The grammar takes `await f<T>()` for a call of `await f`.
  const isAwaited = callee.type === 'await_expression'
  const target = isAwaited ? callee.first! : callee
  const value =
    target.type === 'super'
      ? reader.mention({ text: CONSTRUCTOR, start: target.start }, reader.value(target))
      : reader.value(target)
  const call = reader.call(value, args)
  const typeArgs = node.get('type_arguments')
  if (typeArgs) call.typeArgs = reader.types(typeArgs.children)
  if (node.type === 'new_expression') call.isNew = true
  if (args.some(({ type }) => type === 'spread_element')) call.isOpen = true
  if (call.isNew && spells(callee, /^Proxy$/)) return UNKNOWN
  if (value.is === 'name' && value.of?.is === 'name' && /^(?:call|apply|bind)$/.test(value.name)) {
    if (value.name === 'bind') return value.of
    if (args.length > 0 && !value.of.call) value.of.role = 'call'
  }
  return isAwaited ? awaited(call) : call
}

const readMember: ReadRule = (reader, node) => {
  if (spells(node, EXPORTS)) return OWN_MODULE
  const [object, property] = [reader.value(node.get('object')), node.get('property')]
  if (property?.text === 'prototype') return instanceOf(object)
  if (property?.text === 'constructor') return { is: 'class', of: object }
  return property ? reader.mention(property, object) : UNKNOWN
}

const readAssignment: ReadRule = (reader, node) => {
  const [left, right] = [node.get('left')!, node.get('right')!]
  const [object, property] = [left.get('object'), left.get('property')]
  if (spells(left, /^module\.exports$/)) return exportWhole(reader, node, right)
  if (property && spells(object, EXPORTS))
    return spells(right, /^void 0$/) ? NOTHING : exportValue(reader, property, node, right)
  if (property && object && addsMember(reader, node, object, property, right)) return UNKNOWN
  const target = reader.value(left)
  const value = reader.value(right, left.type === 'identifier' ? undefined : target)
  const { owner } = reader.frame
  if (property && object?.type === 'this' && owner) {
    owner.members ??= reader.openScope('members', owner, owner.scope)
    reader.declare('variable', property, node, { scope: owner.members, value, isAssigned: true })
  }
  if (left.type === 'identifier') {
    reader.assign(left.text, value)
    reader.frame.narrowed?.delete(left.text)
  }
  return value
}

/** `Name.prototype.method = …`, `Name.prototype = {…}`, and a function that is put on an object at the top of a file. */
function addsMember(
  reader: SymbolReader,
  node: SyntaxNode,
  object: SyntaxNode,
  property: SyntaxNode,
  right: SyntaxNode,
): boolean {
  const isWhole = property.text === 'prototype' && right.type === 'object'
  const isOfPrototype = object.get('property')?.text === 'prototype'
  const isOnObject = reader.scope === 0 && object.type === 'identifier' && FUNCTIONS.test(bare(right)!.type)
  if (!isWhole && !isOfPrototype && !isOnObject) return false
  const label = (isOfPrototype ? object.get('object')! : object).text.split('.').at(-1)
  const type = isWhole ? instanceOf(reader.value(object)) : reader.value(object)
  const extension = reader.declare('extension', undefined, node, { type, label })
  const self: Expr = { is: 'self', of: type }
  reader.inFrame({ owner: undefined }, () => {
    if (isWhole) readProperties(reader, extension, right, self)
    else
      reader.inMembers(extension, () =>
        readNamed(reader, property, node, right, { self, isStatic: isOnObject && /^[A-Z]/.test(object.text) }),
      )
  })
  return true
}

/** Gives the variables that a true condition has checked with `instanceof`. */
function readCondition(reader: SymbolReader, given: SyntaxNode | undefined): [name: string, type: Expr][] {
  const node = bare(given)
  const [left, right] = [node?.get('left'), node?.get('right')]
  if (node?.type !== 'binary_expression') return reader.besides(node && [node], [])
  if (node.has('instanceof') && left?.type === 'identifier')
    return reader.besides([left], [[left.text, instanceOf(reader.value(right))]])
  if (!node.has('&&')) return reader.besides([node], [])
  const first = readCondition(reader, left)
  return [...first, ...reader.narrowing(first, () => readCondition(reader, right))]
}

const readElement: ReadRule = (reader, node) => {
  const name = node.get('name')
  // A name in lower case is a tag of HTML.
  const callee = name && spells(name, /^[A-Z_$]|\./) ? reader.value(name) : UNKNOWN
  const call = reader.call(callee, [])
  call.isOpen = true
  const props: Expr = { is: 'argument', call, position: 0 }
  reader.types(node.get('type_arguments')?.children)
  for (const attribute of node.all('attribute')) {
    const isKeyed = attribute.type === 'jsx_attribute' && callee !== UNKNOWN
    const expected = isKeyed ? reader.mention(attribute.first!, props, undefined, 'key') : undefined
    if (attribute.type !== 'jsx_attribute' || attribute.children.length > 1) reader.value(attribute.last, expected)
  }
}

export const expressionRules: ReadRules = {
  ...forEach('identifier shorthand_property_identifier shorthand_property_identifier_pattern', (reader, node) =>
    node.text === 'exports' && !reader.variableNamed('exports') ? OWN_MODULE : reader.variable(node),
  ),
  ...forEach('call_expression new_expression', readCall),
  ...forEach('member_expression nested_identifier', readMember),
  ...forEach('jsx_opening_element jsx_self_closing_element', readElement),
  ...forEach('non_null_expression jsx_expression', readFirst),
  ...forEach('null undefined jsx_closing_element', readNothing),
  ...forEach('string template_string', readAs('string')),
  ...forEach('number regex true false', readAs('primitive')),
  ...forEach('arrow_function function_expression generator_function', (reader, node, expected) =>
    declared(
      readFunction(reader, node, node.get('name'), {
        expected,
        scope: node.get('name') ? reader.openScope('block') : reader.scope,
      }),
    ),
  ),
  ...forEach('parenthesized_expression sequence_expression', (reader, node, expected) =>
    node.children.map((child) => reader.value(child, expected)).at(-1),
  ),
  assignment_expression: readAssignment,
  object: readObject,
  class: (reader, node) => ({ is: 'class', of: declared(readClass(reader, node, node.get('name'))) }),
  this: (reader) => reader.frame.self,
  super: (reader) => ({ is: 'super', of: reader.frame.self }),
  await_expression(reader, node) {
    const value = reader.value(node.first)
    const [held] = value.is === 'builtin' ? (value.args ?? []) : []
    return held?.is === 'module' ? held : awaited(value)
  },
  yield_expression(reader, node) {
    reader.frame.yields.push(node.has('*') ? memberOf(reader.value(node.first), ITEM) : reader.value(node.first))
  },
  array(reader, node, expected) {
    const items = node.children.map((item) =>
      item.type === 'spread_element'
        ? memberOf(reader.value(item.first), ITEM)
        : reader.value(item, expected && memberOf(expected, ITEM)),
    )
    return builtin('Array', anyOf(items))
  },
  subscript_expression(reader, node) {
    const [object, index] = [reader.value(node.get('object')), node.get('index')]
    if (spells(index, /^["'][\w$]+["']$/))
      return reader.mention({ text: index!.text.slice(1, -1), start: index!.start + 1 }, object)
    reader.value(index)
    return memberOf(object, index?.type === 'number' ? index.text : ITEM)
  },
  if_statement(reader, node) {
    reader.narrowing(readCondition(reader, node.get('condition')), () => reader.value(node.get('consequence')))
    reader.value(node.get('alternative'))
  },
  ternary_expression(reader, node, expected) {
    const taken = reader.narrowing(readCondition(reader, node.get('condition')), () =>
      reader.value(node.get('consequence'), expected),
    )
    return either([taken, reader.value(node.get('alternative'), expected)])
  },
  binary_expression(reader, node, expected) {
    const [left, right] = [reader.value(node.get('left'), expected), reader.value(node.get('right'), expected)]
    return node.has('&&') ? right : node.has('||') || node.has('??') ? either([left, right]) : builtin('primitive')
  },
  augmented_assignment_expression: (reader, node) => either(node.children.map((side) => reader.value(side))),
  as_expression(reader, node, expected) {
    const type = node.children.length > 1 ? reader.type(node.last) : undefined
    const value = reader.value(node.first, type ?? expected)
    return type ?? value
  },
  satisfies_expression: (reader, node) => reader.value(node.first, reader.type(node.last)),
  type_assertion(reader, node) {
    const type = reader.type(node.first!.first)
    reader.value(node.last, type)
    return type
  },
  instantiation_expression: (reader, node) => {
    reader.type(node.last)
    return reader.value(node.first)
  },
  type_annotation: (reader, node) => reader.type(node),
}
