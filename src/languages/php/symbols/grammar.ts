import { UNKNOWN, type Declaration, type Expr, type NameSpace } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readFirst,
  readFirstType,
  readNothing,
  readReturn,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { asBase, declared, either, instanceOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { isName, namespaceIn, readClass, readImport, readName, readNamespace } from './names.js'

const argumentsOf = (node: SyntaxNode): readonly SyntaxNode[] => node.find('arguments')?.children ?? []
const basesIn = (reader: SymbolReader, list: SyntaxNode | undefined): Expr[] =>
  (list?.children ?? []).filter(isName).map((name) => asBase(instanceOf(readName(reader, name, 'type'))))

/** A member belongs to its class, and all else to the namespace. */
function placeOf(reader: SymbolReader, node: SyntaxNode): Pick<Declaration, 'namespace' | 'isStatic' | 'isPrivate'> {
  if (reader.frame.owner?.members !== reader.scope) return { namespace: namespaceIn(reader) }
  return {
    isStatic: node.find('static_modifier') !== undefined,
    isPrivate: node.find('visibility_modifier')?.text === 'private',
  }
}

const readType: ReadRule = (reader, node) => {
  const name = node.get('name')
  reader.values(node.all('attributes'))
  reader.values(argumentsOf(node))
  const details = name
    ? { namespace: namespaceIn(reader), isInterface: node.type.startsWith('interface') }
    : { isLiteral: true }
  const symbol = reader.declare('type', name, node, details)
  symbol.bases = ['base_clause', 'class_interface_clause'].flatMap((type) => basesIn(reader, node.find(type)))
  reader.inFrame({ self: { is: 'self', of: declared(symbol) }, owner: symbol }, () =>
    reader.inMembers(symbol, () => reader.values(node.get('body')?.children)),
  )
  return declared(symbol)
}

const readFunction: ReadRule = (reader, node) => {
  const [name, body] = [node.get('name'), node.get('body')]
  const { owner, self } = reader.frame
  reader.values(node.all('attributes'))
  const symbol = reader.declare(
    'function',
    name,
    node,
    name && { ...placeOf(reader, node), isConstructor: name.text === '__construct' },
  )
  reader.values(node.find('anonymous_function_use_clause')?.children)
  return reader.inFunction(symbol, self, () => {
    for (const parameter of node.get('parameters')?.children ?? []) {
      const variable = parameter.get('name')!
      const written = reader.annotation(parameter.get('type'))
      const type = parameter.type === 'variadic_parameter' ? undefined : written
      reader.values([...parameter.all('attributes'), ...parameter.all('default_value')])
      reader.local(variable.find('variable_name') ?? variable, parameter, parameter.start, { type })
      if (parameter.type.startsWith('property_promotion') && owner)
        reader.inScope(owner.members!, () => reader.declare('variable', variable.first, parameter, { type }))
    }
    symbol.type = reader.annotation(node.get('return_type'))
    const value = reader.value(body)
    if (node.type === 'arrow_function') reader.frame.returns.push(value)
  })
}

function bind(reader: SymbolReader, target: SyntaxNode | undefined, value: Expr): void {
  if (!target) return
  if (target.type === 'variable_name') {
    if (reader.variableNamed(target.text)?.scope !== reader.scope) reader.local(target, target, 0, { value })
    else reader.assign(reader.mention(target, undefined, 'field').name, value)
  } else if (/^(?:list_literal|pair|by_ref)$/.test(target.type))
    for (const part of target.children) bind(reader, part, UNKNOWN)
  else {
    reader.value(target)
    // A property without a type holds whatever the class gives it.
    if (target.get('object')?.text === '$this' && target.get('name')?.type === 'name')
      reader.assign(target.get('name')!.text, value)
  }
}

/** A member whose name is computed is unknown. */
function readMember(reader: SymbolReader, receiver: Expr, name: SyntaxNode | undefined, space: NameSpace): Expr {
  return name?.type === 'name' ? reader.mention(name, receiver, space) : reader.besides(name && [name], UNKNOWN)
}

const readNew: ReadRule = (reader, node) => {
  if (node.first?.type === 'anonymous_class') return reader.value(node.first)
  return Object.assign(reader.call(readClass(reader, node.first), argumentsOf(node)), { isNew: true })
}

export const symbolGrammar: SymbolGrammar = {
  types: {
    named_type(reader, node) {
      const type = readClass(reader, node.first)
      return type.is === 'class' ? type.of : instanceOf(type)
    },
    optional_type: readFirstType,
    ...forEach('union_type intersection_type disjunctive_normal_form_type type_list', (reader, node) =>
      either(reader.types(node.children)),
    ),
    primitive_type: (reader, node) =>
      /^(?:null|void|false)$/.test(node.text)
        ? readNothing(reader, node, undefined)
        : node.text === 'static'
          ? reader.frame.self
          : UNKNOWN,
  },
  values: {
    ...forEach('class_declaration interface_declaration trait_declaration enum_declaration anonymous_class', readType),
    ...forEach('function_definition method_declaration anonymous_function arrow_function', readFunction),
    ...forEach('parenthesized_expression clone_expression', readFirst),
    ...forEach('name qualified_name relative_name', (reader, node) => readName(reader, node, 'field')),
    ...forEach('member_access_expression nullsafe_member_access_expression', (reader, node) =>
      readMember(reader, reader.value(node.get('object')), node.get('name'), 'field'),
    ),
    ...forEach('member_call_expression nullsafe_member_call_expression', (reader, node) =>
      reader.call(
        readMember(reader, reader.value(node.get('object')), node.get('name'), 'function'),
        argumentsOf(node),
      ),
    ),
    ...forEach(
      'assignment_expression reference_assignment_expression augmented_assignment_expression',
      (reader, node) => {
        const value = reader.value(node.get('right'))
        bind(reader, node.get('left'), value)
        return value
      },
    ),
    namespace_definition: readNamespace,
    namespace_use_declaration: readImport,
    object_creation_expression: readNew,
    return_statement: readReturn,
    null: readNothing,
    argument: (reader, node) => reader.value(node.last),
    attribute: (reader, node) =>
      Object.assign(reader.call(readClass(reader, node.first), argumentsOf(node)), { isNew: true }),
    variable_name: (reader, node) =>
      node.text === '$this' ? reader.frame.self : reader.mention(node, undefined, 'field'),
    scoped_call_expression: (reader, node) =>
      reader.call(
        readMember(reader, readClass(reader, node.get('scope')), node.get('name'), 'function'),
        argumentsOf(node),
      ),
    scoped_property_access_expression: (reader, node) =>
      readMember(reader, readClass(reader, node.get('scope')), node.get('name')?.first, 'field'),
    class_constant_access_expression(reader, node) {
      const type = readClass(reader, node.first)
      return node.last?.text === 'class' ? type : readMember(reader, type, node.last, 'field')
    },
    function_call_expression(reader, node) {
      const callee = node.get('function')
      return reader.call(
        isName(callee) ? readName(reader, callee, 'function') : reader.value(callee),
        argumentsOf(node),
      )
    },
    // `[$this, 'save']` is a method as a value.
    array_creation_expression(reader, node) {
      const [first, second] = node.children.map((element) => element.first)
      const method =
        node.children.length === 2 && /^(?:\$this|[\w\\]+::class)$/.test(first?.text ?? '')
          ? /^["'](\w+)["']$/.exec(second?.text ?? '')?.[1]
          : undefined
      if (method === undefined) reader.values(node.children)
      else reader.mention({ text: method, start: second!.start + 1 }, reader.value(first), 'function')
    },
    binary_expression(reader, node) {
      const left = reader.value(node.get('left'))
      const right = node.has('instanceof') ? readClass(reader, node.get('right')) : reader.value(node.get('right'))
      // What is checked may be of that class from here on, whatever it was declared as.
      const variable =
        node.has('instanceof') && node.first?.type === 'variable_name'
          ? reader.variableNamed(node.first.text)
          : undefined
      if (variable)
        Object.assign(variable, {
          value: either([variable.type ?? variable.value ?? UNKNOWN, instanceOf(right)]),
          type: undefined,
        })
      return node.has('??') ? either([left, right]) : UNKNOWN
    },
    conditional_expression: (reader, node) =>
      either(node.children.map((part) => reader.value(part)).slice(node.children.length - 2)),
    use_declaration(reader, node) {
      reader.frame.owner?.bases!.unshift(...basesIn(reader, node))
    },
    const_declaration(reader, node) {
      for (const element of node.children.filter(({ type }) => type === 'const_element'))
        reader.declare('variable', element.first, element, { ...placeOf(reader, node), isStatic: true }).value =
          reader.value(element.last)
    },
    enum_case(reader, node) {
      reader.declare('variable', node.get('name'), node, { type: declared(reader.frame.owner!), isStatic: true })
      reader.values(node.all('value'))
    },
    property_declaration(reader, node) {
      const type = reader.annotation(node.get('type'))
      reader.values(node.children.filter((child) => /^(?:attribute_list|property_hook_list)$/.test(child.type)))
      for (const element of node.children.filter((child) => child.type === 'property_element')) {
        reader.declare('variable', element.get('name')!.first, element, { ...placeOf(reader, node), type })
        reader.value(element.get('default_value'))
      }
    },
    foreach_statement(reader, node) {
      reader.value(node.first)
      bind(reader, node.children[1], UNKNOWN)
      reader.values(node.children.slice(2))
    },
    catch_clause(reader, node) {
      bind(reader, node.get('name'), reader.type(node.get('type')))
      reader.value(node.get('body'))
    },
  },
}
