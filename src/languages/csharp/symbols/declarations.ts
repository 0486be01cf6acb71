import {
  CONSTRUCTOR,
  UNKNOWN,
  type Declaration,
  type DeclaredParameter,
  type Expr,
  type Mention,
  type NameSpace,
} from '../../../syntax/symbols/model.js'
import {
  forEach,
  readFirstType,
  type ReadRule,
  type ReadRules,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { asBase, builtin, declared, either, instanceOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { joinedName, outwardFrom } from '../../shared/declared-names.js'

/** The member that a subscript gives. */
export const INDEXER = '__at'

const has = (node: SyntaxNode, word: string): boolean =>
  node.children.some(({ type, text }) => type === 'modifier' && text === word)
const ofType = (node: SyntaxNode, wanted: string): SyntaxNode[] => node.children.filter(({ type }) => type === wanted)

/** Reads the attributes, and gives what the keywords say. */
function readModifiers(reader: SymbolReader, node: SyntaxNode): Pick<Declaration, 'isStatic'> {
  reader.values(ofType(node, 'attribute_list'))
  return { isStatic: has(node, 'static') || has(node, 'const') }
}

/** `A`, `A<T>`, `A.B` or `global::A`, with the type arguments of its last part. */
export function readPath(
  reader: SymbolReader,
  node: SyntaxNode,
  space?: NameSpace,
  of?: Expr,
): { name: Mention; args?: Expr[] } {
  if (node.type === 'qualified_name')
    return readPath(reader, node.last!, space, readPath(reader, node.first!, 'type').name)
  if (node.type === 'alias_qualified_name') return readPath(reader, node.last!, space, { is: 'module', specifier: '' })
  const args = node.type === 'generic_name' ? reader.types(node.last!.children) : undefined
  return { name: reader.mention(args ? node.first! : node, of, space), args }
}

/** Undefined for `var`. */
export function typeOf(reader: SymbolReader, node: SyntaxNode): Expr | undefined {
  const type = node.get('type') ?? node.get('returns')
  return type?.type === 'implicit_type' ? undefined : reader.annotation(type)
}

function readTypeParameters(reader: SymbolReader, node: SyntaxNode): Expr[] | undefined {
  const symbols = node
    .find('type_parameter_list')
    ?.children.map((one) => reader.declare('typeParameter', one.get('name'), one, { type: builtin('object') }))
  for (const clause of ofType(node, 'type_parameter_constraints_clause')) {
    const bounds = reader.types(clause.children.flatMap((constraint) => constraint.all('type')))
    const symbol = symbols?.find(({ name }) => name === clause.first?.text)
    if (symbol && bounds.length > 0) symbol.type = either(bounds)
  }
  return symbols?.map(declared)
}

type Parameter = DeclaredParameter & { name: SyntaxNode; shape: string; isReceiver: boolean }

/** A `params` array has no node of its own: its type and its name stand in the list. */
export function readParameters(reader: SymbolReader, list: SyntaxNode | undefined): Parameter[] {
  return [...(list ? ofType(list, 'parameter') : []), ...(list?.get('name') ? [list] : [])].flatMap((parameter) => {
    const [name, isRest] = [parameter.get('name'), parameter === list]
    if (!name) return []
    const type = typeOf(reader, parameter)
    const given = isRest ? [] : parameter.children.filter(({ field, type: kind }) => !field && kind !== 'modifier')
    reader.values(given)
    reader.local(name, name, name.start, { type })
    const written = (parameter.get('type')?.text ?? '')
      .replace(/<.{0,2000}>|[\s?]/gs, '')
      .split('.')
      .at(-1)!
    const shape = reader.typeVariablesInScope().includes(written.replaceAll('[]', '')) ? '*' : written
    return {
      name,
      type: isRest ? UNKNOWN : type,
      isRest,
      isOptional: parameter.has('='),
      shape,
      isReceiver: has(parameter, 'this'),
    }
  })
}

function takeParameters(symbol: Declaration, all: readonly Parameter[]): void {
  const receiver = all.find(({ isReceiver }) => isReceiver)
  if (receiver) Object.assign(symbol, { receiver: receiver.type, isStatic: false })
  symbol.parameters = all.map(({ type, isRest, isOptional }) => ({ type, isRest, isOptional }))
  symbol.shape = all.map(({ shape }) => shape)
}

const readMethod: ReadRule = (reader, node) => {
  const isConstructor = node.type === 'constructor_declaration'
  const name = node.type === 'destructor_declaration' ? undefined : node.get('name')
  reader.types(node.find('explicit_interface_specifier')?.children)
  const symbol = reader.declare('function', name, node, { ...readModifiers(reader, node), isConstructor })
  reader.inFunction(symbol, reader.frame.self, () => {
    symbol.typeParameters = readTypeParameters(reader, node)
    takeParameters(symbol, readParameters(reader, node.get('parameters')))
    symbol.type = reader.frame.result = typeOf(reader, node)
    const initializer = node.find('constructor_initializer')
    if (initializer) {
      const of: Expr = initializer.has('base') ? { is: 'super', of: reader.frame.self } : reader.frame.self
      reader.call(
        reader.mention({ text: CONSTRUCTOR, start: initializer.start }, of),
        initializer.first?.children ?? [],
      )
    }
    reader.value(node.get('body'), symbol.type)
  })
}

const readType: ReadRule = (reader, node) => {
  const isOuter = reader.frame.owner === undefined
  const symbol = reader.declare('type', node.get('name'), node, {
    ...readModifiers(reader, node),
    // A delegate is read as an interface with one method.
    isInterface: /^(?:interface|delegate)/.test(node.type),
    isPartial: has(node, 'partial'),
    namespace: isOuter ? (reader.frame.nesting?.[0] ?? '') : undefined,
  })
  reader.inBlock(() => {
    symbol.typeParameters = readTypeParameters(reader, node)
    const list = node.find('parameter_list')
    const parameters = readParameters(reader, list)
    symbol.bases = (node.find('base_list')?.children ?? []).flatMap((base) => {
      if (base.type === 'argument_list') return reader.besides([base], [])
      return reader.besides(base.find('argument_list')?.children, asBase(reader.type(base.get('type') ?? base)))
    })
    reader.inFrame({ self: { is: 'self', of: declared(symbol) }, owner: symbol }, () =>
      reader.inMembers(symbol, () => {
        if (list) {
          const isConstructor = node.type !== 'delegate_declaration'
          takeParameters(
            reader.declare('function', undefined, list, { isConstructor, type: typeOf(reader, node) }),
            parameters,
          )
        }
        if (node.type === 'record_declaration')
          for (const { name, type } of parameters) reader.declare('variable', name, name, { type })
        reader.values(node.get('body')?.children)
      }),
    )
  })
}

const readProperty: ReadRule = (reader, node) => {
  const type = typeOf(reader, node)
  reader.types(node.find('explicit_interface_specifier')?.children)
  // It may be overridden, as a method may.
  const symbol = reader.declare('function', node.get('name') ?? { text: INDEXER, start: node.start }, node, {
    ...readModifiers(reader, node),
    type,
    isGetter: true,
  })
  reader.inFunction(symbol, reader.frame.self, () => {
    reader.frame.result = type
    readParameters(reader, node.get('parameters'))
    if (node.get('accessors')) reader.local({ text: 'value', start: node.start }, node, node.start, { type })
    reader.values(node.all('accessors'))
    reader.value(node.get('value'), type)
  })
}

function readVariables(reader: SymbolReader, node: SyntaxNode, field?: Pick<Declaration, 'isStatic'>): void {
  const type = typeOf(reader, node)
  for (const declarator of ofType(node, 'variable_declarator')) {
    const name = declarator.get('name')
    const value = reader.value(declarator.children.length > 1 ? declarator.last : undefined, type)
    if (!name) for (const part of declarator.first?.children ?? []) reader.local(part, part, part.start, {})
    else if (field) reader.declare('variable', name, declarator, { ...field, type })
    else reader.local(name, declarator, name.start, { type, value })
  }
}

/** Without braces, a namespace lasts to the end of the file. */
const readNamespace: ReadRule = (reader, node) => {
  const name = joinedName(reader.frame.nesting?.[0] ?? '', node.get('name')!.text)
  const [outer, { nesting }] = [reader.scope, reader.frame]
  reader.scope = reader.openScope('module')
  reader.frame.nesting = [name]
  reader.useNamespaces(outwardFrom(name))
  if (!node.get('body')) return
  reader.values(node.get('body')!.children)
  reader.scope = outer
  reader.frame.nesting = nesting
}

const readUsing: ReadRule = (reader, node) => {
  const [alias, target] = [node.get('name'), node.last!]
  if (!alias && !node.has('static')) {
    const written = target.text.replace(/^global::/, '')
    reader.useNamespaces(outwardFrom(reader.frame.nesting?.[0] ?? '').map((outer) => joinedName(outer, written)))
  }
  if (!/name$|^identifier$/.test(target.type)) return
  const { name } = readPath(reader, target, 'type')
  name.role = 'import'
  if (alias) reader.declare('import', alias, node, { value: name })
  else if (node.has('static')) reader.importAll(name)
}

export const declarationRules: ReadRules = {
  ...forEach(
    'class_declaration struct_declaration interface_declaration record_declaration enum_declaration delegate_declaration',
    readType,
  ),
  ...forEach(
    'method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement',
    readMethod,
  ),
  ...forEach('property_declaration indexer_declaration event_declaration', readProperty),
  ...forEach('namespace_declaration file_scoped_namespace_declaration', readNamespace),
  ...forEach('field_declaration event_field_declaration', (reader, node) =>
    readVariables(reader, node.find('variable_declaration')!, readModifiers(reader, node)),
  ),
  variable_declaration: (reader, node) => readVariables(reader, node),
  using_directive: readUsing,
  enum_member_declaration(reader, node) {
    reader.declare('variable', node.get('name'), node, {
      ...readModifiers(reader, node),
      type: declared(reader.frame.owner!),
      isStatic: true,
    })
    reader.values(node.all('value'))
  },
  attribute(reader, node) {
    readPath(reader, node.get('name')!, 'type')
    reader.values(node.children.slice(1))
  },
}

export const typeRules: ReadRules = {
  ...forEach('identifier generic_name qualified_name alias_qualified_name', (reader, node) => {
    const { name, args } = readPath(reader, node, 'type')
    return args && /^(?:Func|Action)$/.test(name.name)
      ? builtin(name.name + String(args.length), ...args)
      : instanceOf(name, args)
  }),
  ...forEach('nullable_type pointer_type ref_type scoped_type', readFirstType),
  predefined_type: (_, node) => builtin(node.text),
  array_type: (reader, node) => reader.besides(node.all('rank'), builtin('Array', reader.type(node.first))),
  tuple_element: (reader, node) => reader.type(node.get('type')),
}
