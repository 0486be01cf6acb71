import {
  CONSTRUCTOR,
  UNKNOWN,
  type Declaration,
  type Expr,
  type Mention,
  type NameSpace,
  type DeclaredParameter,
} from '../../../syntax/symbols/model.js'
import { forEach, type ReadRule, type ReadRules, type SymbolReader } from '../../../syntax/symbols/reader.js'
import { asBase, builtin, declared, either, instanceOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

/** Reads the annotations, and gives what the keywords say. */
function readModifiers(reader: SymbolReader, node: SyntaxNode): Pick<Declaration, 'isStatic' | 'isPrivate'> {
  const modifiers = node.find('modifiers')
  reader.values(modifiers?.children)
  return { isStatic: modifiers?.has('static'), isPrivate: modifiers?.has('private') }
}

function arrayOf(type: Expr, dimensions: SyntaxNode | undefined): Expr {
  return (dimensions?.text.match(/\[/g) ?? []).reduce((element) => builtin('Array', element), type)
}

/** Undefined for `var`. */
export function variableTypeOf(reader: SymbolReader, node: SyntaxNode): Expr | undefined {
  const type = node.get('type')
  readModifiers(reader, node)
  return !type || type.text === 'var' ? undefined : arrayOf(reader.type(type), node.get('dimensions'))
}

function readTypeParameters(reader: SymbolReader, node: SyntaxNode): Expr[] | undefined {
  return node.get('type_parameters')?.children.map((parameter) => {
    const bounds = parameter.find('type_bound')
    const type = bounds ? either(reader.types(bounds.children)) : builtin('Object')
    return declared(reader.declare('typeParameter', parameter.find('type_identifier'), parameter, { type }))
  })
}

export function readParameters(
  reader: SymbolReader,
  list: SyntaxNode | undefined,
): (DeclaredParameter & { name: SyntaxNode; shape: string })[] {
  return (list?.children ?? []).flatMap((parameter) => {
    const isRest = parameter.type === 'spread_parameter'
    const name = (isRest ? parameter.last : parameter)?.get('name')
    const written = isRest ? parameter.children.find(({ type }) => type !== 'modifiers') : parameter.get('type')
    if (!name || !written) return []
    if (isRest) readModifiers(reader, parameter)
    const type = isRest ? reader.type(written) : variableTypeOf(reader, parameter)
    reader.local(name, parameter, parameter.start, { type: isRest ? builtin('Array', type!) : type })
    const erased =
      written.text
        .replace(/<.{0,2000}>|@\w+|\s/gs, '')
        .split('.')
        .at(-1)! + (isRest ? '[]' : (parameter.get('dimensions')?.text ?? ''))
    return {
      name,
      type,
      isRest,
      shape: reader.typeVariablesInScope().includes(erased.replaceAll('[]', '')) ? '*' : erased,
    }
  })
}

const readMethod: ReadRule = (reader, node) => {
  const isConstructor = node.type.includes('constructor')
  const body = node.get('body')
  const isOfObject = /^(?:equals|hashCode|toString)$/.test(node.get('name')?.text ?? '')
  const symbol = reader.declare('function', node.get('name'), node, {
    ...readModifiers(reader, node),
    isConstructor,
    isOptional: body !== undefined || isOfObject,
  })
  reader.inFunction(symbol, reader.frame.self, () => {
    symbol.typeParameters = readTypeParameters(reader, node)
    const taken = readParameters(reader, node.get('parameters'))
    if (!node.type.startsWith('compact')) symbol.parameters = taken.map(({ type, isRest }) => ({ type, isRest }))
    symbol.shape = taken.map(({ shape }) => shape)
    symbol.type = reader.frame.result = reader.annotation(node.get('type'))
    reader.types(node.find('throws')?.children)
    reader.values(body?.children ?? node.all('value'))
  })
}

export function readBody(
  reader: SymbolReader,
  symbol: Declaration,
  body: SyntaxNode | undefined,
  before?: () => void,
): void {
  reader.inFrame({ self: { is: 'self', of: declared(symbol) }, owner: symbol }, () =>
    reader.inMembers(symbol, () => {
      before?.()
      reader.values(body?.children)
    }),
  )
}

const readType: ReadRule = (reader, node) => {
  const isInterface = /^(?:interface|annotation)/.test(node.type)
  const symbol = reader.declare('type', node.get('name'), node, { ...readModifiers(reader, node), isInterface })
  reader.inBlock(() => {
    symbol.typeParameters = readTypeParameters(reader, node)
    const lists = [node.get('superclass'), node.get('interfaces')?.first, node.find('extends_interfaces')?.first]
    symbol.bases = lists.flatMap((list) => reader.types(list?.children)).map(asBase)
    if (node.type === 'enum_declaration') symbol.bases.push(builtin('Enum', declared(symbol)))
    reader.types(node.get('permits')?.first?.children)
    readBody(reader, symbol, node.get('body'), () => {
      // Each component of a record is a field and a method.
      for (const { name, type } of reader.inBlock(() => readParameters(reader, node.get('parameters')))) {
        reader.declare('variable', name, name, { type, isPrivate: true })
        const isWritten = node
          .get('body')
          ?.children.some((member) => member.get('name')?.text === name.text && !member.get('parameters')?.first)
        if (!isWritten) reader.declare('function', name, name, { type, parameters: [], shape: [] })
      }
    })
  })
}

const readVariables: ReadRule = (reader, node) => {
  const isLocal = node.type.startsWith('local')
  const modifiers = node.find('modifiers')
  const common = variableTypeOf(reader, node)
  for (const declarator of node.all('declarator')) {
    const [name, type] = [declarator.get('name')!, common && arrayOf(common, declarator.get('dimensions'))]
    const symbol = isLocal
      ? reader.local(name, declarator, name.end, { type })
      : reader.declare('variable', name, declarator, {
          type,
          isStatic: modifiers?.has('static'),
          isPrivate: modifiers?.has('private'),
        })
    const value = reader.value(declarator.get('value'), type)
    if (!type) symbol.value = value
  }
}

function readPath(reader: SymbolReader, node: SyntaxNode, space: NameSpace = 'type'): Mention {
  const parts = node.children.filter(({ type }) => !type.includes('annotation'))
  const outer = parts[0]?.type === 'generic_type' ? parts[0].first : parts[0]
  return outer ? reader.mention(parts.at(-1)!, readPath(reader, outer), space) : reader.mention(node, undefined, space)
}

export const declarationRules: ReadRules = {
  ...forEach(
    'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
    readType,
  ),
  ...forEach(
    'method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration',
    readMethod,
  ),
  ...forEach('field_declaration constant_declaration local_variable_declaration', readVariables),
  ...forEach('annotation marker_annotation', (reader, node) => {
    const type = instanceOf(readPath(reader, node.get('name')!))
    for (const argument of node.get('arguments')?.children ?? []) {
      if (argument.type === 'element_value_pair') reader.mention(argument.first!, type, 'function', 'key')
      reader.value(argument.get('value') ?? argument)
    }
  }),
  enum_constant(reader, node) {
    const type = declared(reader.frame.owner!)
    const [name, body] = [node.get('name')!, node.get('body')]
    reader.declare('variable', name, node, { ...readModifiers(reader, node), type, isStatic: true })
    reader.call(reader.mention({ text: CONSTRUCTOR, start: name.start }, type), node.get('arguments')?.children ?? [])
    if (body)
      readBody(
        reader,
        reader.declare('type', undefined, body, { isLiteral: true, label: name.text, bases: [type] }),
        body,
      )
  },
  package_declaration: () => UNKNOWN,
  module_declaration: (reader, node) => reader.unsure(node),
  import_declaration(reader, node) {
    const path = node.first!
    const root = (part: SyntaxNode): Expr =>
      part.first
        ? reader.mention(part.last!, root(part.first), 'type', 'import')
        : { is: 'module', specifier: part.text }
    if (node.find('asterisk')) {
      reader.importAll(root(path))
      return
    }
    const value = path.first
      ? reader.mention(path.last!, root(path.first), node.has('static') ? 'any' : 'type', 'import')
      : UNKNOWN
    reader.declare('import', path.last, node, { value, isStatic: node.has('static') })
  },
}

export const typeRules: ReadRules = {
  ...forEach('type_identifier scoped_type_identifier', (reader, node) => instanceOf(readPath(reader, node))),
  ...forEach('integral_type floating_point_type boolean_type void_type', (_, node) => builtin(node.text)),
  ...forEach('annotated_type wildcard', (reader, node) => {
    reader.values(node.children.filter(({ type }) => type.includes('annotation')))
    return node.last && !node.last.type.includes('annotation') ? reader.type(node.last) : builtin('Object')
  }),
  catch_type: (reader, node) => either(reader.types(node.children)),
  generic_type: (reader, node) => instanceOf(readPath(reader, node.first!), reader.types(node.last!.children)),
  array_type: (reader, node) => arrayOf(reader.type(node.get('element')), node.get('dimensions')),
}
