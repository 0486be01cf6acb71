import { CONSTRUCTOR, ITEM, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readError,
  readNothing,
  type ReadRule,
  type ReadRules,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, declared, either, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { readFunction, readMembers, readParameters, readType, readVariables } from './declarations.js'
import { directiveRules } from './directives.js'
import { readSequence, readTypes } from './sequences.js'

const firstOf = (reader: SymbolReader, node: SyntaxNode): Expr => readSequence(reader, node.children)[0] ?? UNKNOWN

const readNew: ReadRule = (reader, node) => {
  const [type] = readTypes(reader, node.children)
  const [name, args = []] = [node.find('identifier'), node.find('arguments')?.children]
  if (type?.is !== 'instance') return reader.besides(args, UNKNOWN)
  return name
    ? reader.call(reader.mention(name, type.of), args)
    : Object.assign(reader.call(type.of, args), { isNew: true, typeArgs: type.args })
}

const rules: ReadRules = {
  ...directiveRules,
  ...forEach(
    'class_definition mixin_declaration enum_declaration extension_declaration extension_type_declaration',
    readType,
  ),
  ...forEach('new_expression const_object_expression constructor_invocation', readNew),
  ...forEach('identifier identifier_dollar_escaped', (reader, node) => reader.mention(node)),
  ...forEach('argument parenthesized_expression assignable_expression unary_expression', firstOf),
  ...forEach('block for_statement for_element switch_statement_case switch_expression_case', (reader, node) => {
    reader.inBlock(() => readSequence(reader, node.children))
  }),
  ...forEach('conditional_expression if_null_expression', (reader, node) =>
    either(readSequence(reader, node.children).slice(-2)),
  ),
  ...forEach('type_identifier type_arguments', (reader, node) => {
    readTypes(reader, [node])
  }),
  ERROR: readError,
  null_literal: readNothing,
  program: (reader, node) => readMembers(reader, node.children),
  this: (reader) => reader.frame.self,
  super: (reader) => ({ is: 'super', of: reader.frame.self }),
  string_literal: (reader, node) => reader.besides(node.children, builtin('String')),
  await_expression: (reader, node) => ({ ...memberOf(firstOf(reader, node), '__awaited'), orSelf: true }),
  // A named argument often sets the field of its name.
  label: (reader, node) => reader.unsure(node),
  type_cast_expression(reader, node) {
    readSequence(reader, node.children.slice(0, -1))
    return readTypes(reader, node.last!.children)[0]
  },
  // What is checked may be of that type from here on, whatever it was declared as.
  type_test_expression(reader, node) {
    readSequence(reader, node.children.slice(0, -1))
    const [type] = readTypes(reader, node.last!.children)
    const variable = node.children.length === 2 ? reader.variableNamed(node.first!.text) : undefined
    if (variable?.from !== undefined && type)
      Object.assign(variable, { value: either([variable.type ?? variable.value ?? UNKNOWN, type]), type: undefined })
  },
  initialized_variable_definition(reader, node) {
    const before = node.children.slice(
      0,
      node.children.findIndex(({ field }) => field === 'name'),
    )
    readVariables(reader, before, [node, ...node.children.filter(({ type }) => type === 'initialized_identifier')])
  },
  for_loop_parts(reader, node) {
    const name = node.get('name')
    const [list = UNKNOWN] = readSequence(reader, name ? node.all('value') : node.children)
    if (name)
      reader.local(name, name, name.end, { type: readTypes(reader, node.children)[0], value: memberOf(list, ITEM) })
  },
  ...forEach('catch_parameters variable_pattern', (reader, node) => {
    const [type] = readTypes(reader, node.children)
    for (const name of node.children.filter((child) => child.type === 'identifier'))
      reader.local(name, name, name.start, { type })
  }),
  function_expression: (reader, node) =>
    reader.inFunction(reader.declare('function', undefined, node), reader.frame.self, () => {
      readParameters(reader, node.get('parameters'))
      reader.value(node.get('body'))
    }),
  lambda_expression: (reader, node) => readFunction(reader, node.first!, node.all('body')),
  enum_constant(reader, node) {
    reader.declare('variable', node.get('name'), node, { type: declared(reader.frame.owner!), isStatic: true })
    reader.values(node.children.filter(({ field }) => !field))
  },
  type_alias(reader, node) {
    const name = node.has('=')
      ? node.find('type_identifier')
      : node.children.findLast(({ type }) => type === 'type_identifier')
    const symbol = reader.declare('alias', name, node)
    reader.inBlock(() => {
      symbol.type =
        readTypes(
          reader,
          node.children.filter((child) => child !== name),
        ).at(-1) ?? UNKNOWN
      readParameters(reader, node.find('formal_parameter_list'))
    })
  },
  ...forEach('initializer_list_entry redirection', (reader, node) => {
    const [first, name, args] = [node.first!, node.find('identifier'), node.find('arguments')]
    if (!args) return firstOf(reader, node)
    return reader.call(
      reader.mention(name ?? { text: CONSTRUCTOR, start: first.start }, reader.value(first)),
      args.children,
    )
  }),
}

/** Any node may hold the parts of an expression side by side. */
export const symbolGrammar: SymbolGrammar = {
  types: {},
  values: rules,
  otherwise(reader, node) {
    readSequence(reader, node.children)
  },
}
