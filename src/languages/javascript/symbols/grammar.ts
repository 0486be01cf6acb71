import { ITEM, NOTHING, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readBlock,
  readFirstType,
  readReturn,
  type ReadRule,
  type ReadRules,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, callOf, declared, either, instanceOf, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { readClass, readMembers, readNamed } from './classes.js'
import { expressionRules } from './expressions.js'
import { awaited, AWAITED, bindPattern, keyOf, readFunction, readTypeParameters } from './functions.js'
import { moduleRules } from './modules.js'

/** `var` belongs to the function around it. */
function hoistedScope({ symbols: { scopes }, scope: from }: SymbolReader): number {
  let scope = from
  while (scopes[scope]!.kind === 'block') scope = scopes[scope]!.parent
  return scopes[scope]!.kind === 'members' ? from : scope
}

const readVariables: ReadRule = (reader, node) => {
  const scope = node.type === 'variable_declaration' ? hoistedScope(reader) : reader.scope
  for (const declarator of node.children) {
    const [name, value, type] = [
      declarator.get('name'),
      declarator.get('value'),
      reader.annotation(declarator.get('type')),
    ]
    const isImport = value !== undefined && /^(?:require|await import)\(/.test(value.text)
    if (name?.type === 'identifier' && !isImport) readNamed(reader, name, declarator, value, { scope }, type)
    else if (name) {
      const given = reader.value(value, type)
      bindPattern(reader, name, type ?? given, scope)
    }
  }
}

const readNamespace: ReadRule = (reader, node) => {
  const name = node.get('name')
  if (!name || name.type === 'string') return reader.value(node.get('body'))
  const open = (names: readonly SyntaxNode[]): void =>
    names[0]
      ? reader.inMembers(reader.declare('module', names[0], node), () => open(names.slice(1)))
      : reader.values(node.get('body')?.children)
  const partsOf = (part: SyntaxNode): SyntaxNode[] => (part.first ? part.children.flatMap(partsOf) : [part])
  open(partsOf(name))
}

const statementRules: ReadRules = {
  ...forEach('statement_block for_statement switch_body', readBlock),
  ...forEach('lexical_declaration variable_declaration', readVariables),
  ...forEach('internal_module module', readNamespace),
  ...forEach('function_declaration generator_function_declaration function_signature', (reader, node) => {
    readFunction(reader, node, node.get('name'))
  }),
  ...forEach('class_declaration abstract_class_declaration interface_declaration', (reader, node) => {
    readClass(reader, node, node.get('name'))
  }),
  return_statement: readReturn,
  ambient_declaration: (reader, node) => reader.values(node.has('global') ? node.first?.children : node.children),
  type_alias_declaration(reader, node) {
    const symbol = reader.declare('alias', node.get('name'), node)
    const known = reader.symbols.declarations.length
    const block = reader.openScope('block')
    reader.inScope(block, () => {
      symbol.typeParameters = readTypeParameters(reader, node)
      symbol.type = reader.type(node.get('value'))
    })
    for (const inner of reader.symbols.declarations.slice(known))
      if (inner.kind === 'type' && inner.scope === block) inner.label = symbol.name
  },
  enum_declaration(reader, node) {
    reader.inMembers(reader.declare('type', node.get('name'), node), () => {
      for (const entry of node.get('body')?.children ?? [])
        reader.declare('variable', keyOf(reader, entry.get('name') ?? entry), entry, {
          isStatic: true,
          from: 0,
          value: reader.value(entry.get('value')),
        })
    })
  },
  for_in_statement: (reader, node) =>
    reader.inBlock(() => {
      const items = reader.value(node.get('right'))
      const isDeclared = ['const', 'let', 'var'].some((word) => node.has(word))
      const item = node.has('of') ? memberOf(items, ITEM) : builtin('string')
      if (isDeclared) bindPattern(reader, node.get('left')!, node.has('await') ? awaited(item) : item)
      else reader.value(node.get('left'))
      reader.value(node.get('body'))
    }),
  catch_clause: (reader, node) =>
    reader.inBlock(() => {
      if (node.get('parameter')) bindPattern(reader, node.get('parameter')!, UNKNOWN)
      reader.value(node.get('body'))
    }),
}

function typeNameOf(reader: SymbolReader, node: SyntaxNode): Expr {
  return node.first
    ? reader.mention(node.last!, typeNameOf(reader, node.first), 'type')
    : reader.mention(node, undefined, 'type')
}

const typeRules: ReadRules = {
  ...forEach(
    'type_annotation constraint default_type parenthesized_type readonly_type optional_type opting_type_annotation omitting_type_annotation adding_type_annotation',
    readFirstType,
  ),
  ...forEach('type_identifier nested_type_identifier', (reader, node) => instanceOf(typeNameOf(reader, node))),
  ...forEach('union_type intersection_type', (reader, node) => either(reader.types(node.children))),
  ...forEach('function_type constructor_type', (reader, node) =>
    declared(readFunction(reader, node, undefined, { self: reader.frame.self })),
  ),
  ...forEach('required_parameter optional_parameter', (reader, node) => reader.type(node.get('type'))),
  generic_type(reader, node) {
    const [name, args] = [node.get('name')!, reader.types(node.get('type_arguments')?.children)]
    const [first = UNKNOWN] = args
    const computed: Record<string, Expr | undefined> = {
      ReturnType: callOf(first),
      InstanceType: instanceOf(first),
      Awaited: awaited(first),
    }
    return Object.hasOwn(computed, name.text) ? computed[name.text] : instanceOf(typeNameOf(reader, name), args)
  },
  predefined_type: (_, { text }) =>
    /^(?:any|unknown|object)$/.test(text) ? UNKNOWN : /^(?:void|never)$/.test(text) ? NOTHING : builtin(text),
  literal_type: (_, { text }) => (/^(?:null|undefined)$/.test(text) ? NOTHING : builtin('primitive')),
  array_type: (reader, node) => builtin('Array', reader.type(node.first)),
  tuple_type: (reader, node) => ({ is: 'tuple', parts: reader.types(node.children) }),
  this_type: (reader) => reader.frame.self,
  type_query: (reader, node) =>
    node.first?.type === 'call_expression' ? memberOf(reader.value(node.first), AWAITED) : reader.value(node.first),
  member_expression(reader, node) {
    const source = memberOf(reader.value(node.get('object')), AWAITED)
    return instanceOf(reader.mention(node.get('property')!, source, 'type'))
  },
  object_type(reader, node) {
    const symbol = reader.declare('type', undefined, node, { isInterface: true })
    // A mapped type has members that are not written.
    if (node.first?.find('mapped_type_clause')) symbol.bases = [UNKNOWN]
    readMembers(reader, symbol, node)
    return declared(symbol)
  },
  lookup_type(reader, node) {
    const [object, key] = [reader.type(node.first), node.last!]
    if (/^["'][\w$]+["']$/.test(key.text))
      return reader.mention({ text: key.text.slice(1, -1), start: key.start + 1 }, object)
    reader.type(key)
    return memberOf(object, /^\d+$/.test(key.text) ? key.text : ITEM)
  },
  conditional_type: (reader, node) => reader.inBlock(() => either(reader.types(node.children).slice(2))),
  ...forEach('infer_type mapped_type_clause', (reader, node) => {
    reader.types(node.children.slice(1))
    reader.declare('typeParameter', node.first, node, { from: 0 })
  }),
}

export const symbolGrammar: SymbolGrammar = {
  values: { ...expressionRules, ...statementRules, ...moduleRules },
  types: typeRules,
}
