import { UNKNOWN, type Declaration, type DeclaredParameter, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readFirstType,
  type ReadRule,
  type ReadRules,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { asBase, builtin, declared, either, instanceOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { baseNameOf } from '../../../util/paths.js'

function visibilityOf(name: Word | undefined): Pick<Declaration, 'isPrivate'> {
  return { isPrivate: name !== undefined && !/^\p{Lu}/u.test(name.text) }
}

/** Binds names to values: one for each, or the parts of one. Outside of functions, order does not matter. */
export function bindNames(
  reader: SymbolReader,
  names: readonly SyntaxNode[],
  whole: SyntaxNode,
  values: Expr[],
  type?: Expr,
): void {
  names.forEach((name, position) => {
    const value: Expr | undefined =
      values.length === 1 && names.length > 1 ? { is: 'part', of: values[0]!, position } : values[position]
    if (name.type !== 'identifier' || name.text === '_') return
    if (reader.scope === 0) reader.declare('variable', name, whole, { type, value, ...visibilityOf(name) })
    else reader.local(name, whole, whole.end, { type, value })
  })
}

function readFunction(reader: SymbolReader, node: SyntaxNode, receiver?: () => void): Expr {
  const name = node.get('name')
  const symbol = reader.declare('function', name, node, visibilityOf(name))
  return reader.inFunction(symbol, UNKNOWN, () => {
    receiver?.()
    symbol.typeParameters = readTypeParameters(reader, node)
    const result = node.get('result')
    const taken = readParameters(reader, node.get('parameters'))
    const results =
      result?.type === 'parameter_list'
        ? readParameters(reader, result)
        : result
          ? [{ type: reader.type(result), shape: shapeOf(reader, result) }]
          : []
    symbol.parameters = taken.map(({ type, isRest }) => ({ type, isRest }))
    symbol.shape = [...taken.map(({ shape }) => shape), '=>', ...results.map(({ shape }) => shape)]
    symbol.type = results.length === 1 ? results[0]!.type : { is: 'tuple', parts: results.map(({ type }) => type!) }
    reader.values(node.get('body')?.children)
  })
}

/** A type as it is written, without packages and names of parameters. One that may be written otherwise stands for any. */
function shapeOf(reader: SymbolReader, type: SyntaxNode | undefined): string {
  const text = (type?.text ?? '').replace(/\s+|\b\w+\./g, '').replaceAll('interface{}', 'any')
  const isGeneric = reader.typeVariablesInScope().some((name) => text.match(/\w+/g)?.includes(name))
  return isGeneric || text.includes('func(') ? '*' : text
}

function readParameters(reader: SymbolReader, list: SyntaxNode | undefined): (DeclaredParameter & { shape: string })[] {
  return (list?.children ?? []).flatMap((parameter) => {
    const [type, names] = [reader.type(parameter.get('type')), parameter.all('name')]
    const isRest = parameter.type.startsWith('variadic')
    for (const name of names) reader.local(name, parameter, list!.end, { type: isRest ? builtin('slice', type) : type })
    return Array.from({ length: names.length || 1 }, () => ({
      type,
      isRest,
      shape: shapeOf(reader, parameter.get('type')),
    }))
  })
}

function readTypeParameters(reader: SymbolReader, node: SyntaxNode): Expr[] | undefined {
  return node.get('type_parameters')?.children.flatMap((parameter) => {
    const type = reader.type(parameter.get('type'))
    return parameter.all('name').map((name) => declared(reader.declare('typeParameter', name, parameter, { type })))
  })
}

/** `Name` of `*pkg.Name[T]`. */
function typeNameIn(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return !type || type.type === 'type_identifier' ? type : typeNameIn(type.get('name') ?? type.first)
}

function readMethod(reader: SymbolReader, node: SyntaxNode): void {
  const receiver = node.get('receiver')?.first
  const written = receiver?.get('type')
  const extension = reader.declare('extension', undefined, node, { label: typeNameIn(written)?.text })
  reader.inBlock(() => {
    const generic = written?.type === 'pointer_type' ? written.first : written
    for (const variable of generic?.get('type_arguments')?.children ?? [])
      reader.declare('typeParameter', variable, variable)
    const type = (extension.type = reader.type(written))
    reader.inMembers(extension, () =>
      readFunction(reader, node, () => {
        for (const name of receiver?.all('name') ?? []) reader.local(name, name, name.end, { type })
      }),
    )
  })
}

/** The members of a struct or an interface. What it embeds is a base, and in a struct a field too. */
function readBody(reader: SymbolReader, symbol: Declaration, node: SyntaxNode): void {
  symbol.isInterface = node.type === 'interface_type'
  const bases: Expr[] = (symbol.bases = [])
  reader.inMembers(symbol, () => {
    for (const member of (symbol.isInterface ? node : node.first)?.children ?? []) {
      if (member.type === 'method_elem') readFunction(reader, member)
      else if (symbol.isInterface) bases.push(...reader.types(member.children).map(asBase))
      else {
        const [type, names] = [reader.type(member.get('type')), member.all('name')]
        for (const name of names) reader.declare('variable', name, member, { type, ...visibilityOf(name) })
        if (names.length > 0) continue
        bases.push(asBase(type))
        reader.declare('variable', typeNameIn(member.get('type')), member, { type, isAssigned: true })
      }
    }
  })
}

const readType: ReadRule = (reader, node) => {
  const [name, written] = [node.get('name'), node.get('type')]
  const symbol = reader.declare(node.type === 'type_alias' ? 'alias' : 'type', name, node, visibilityOf(name))
  reader.inBlock(() => {
    symbol.typeParameters = readTypeParameters(reader, node)
    if (symbol.kind === 'alias') symbol.type = reader.type(written)
    else if (written?.type === 'struct_type' || written?.type === 'interface_type') readBody(reader, symbol, written)
    else symbol.bases = [reader.type(written)]
  })
}

export const declarationRules: ReadRules = {
  ...forEach('function_declaration func_literal', (reader, node) => readFunction(reader, node)),
  ...forEach('type_spec type_alias', readType),
  method_declaration: readMethod,
  ...forEach('var_declaration const_declaration', (reader, node) => {
    // A constant without a value repeats the one before.
    let inherited: Expr | undefined
    for (const spec of node.first?.type === 'var_spec_list' ? node.first.children : node.children) {
      const values = spec.get('value')?.children.map((value) => reader.value(value)) ?? []
      const type = reader.annotation(spec.get('type')) ?? (values.length === 0 ? inherited : undefined)
      inherited = type ?? values[0]
      bindNames(reader, spec.all('name'), spec, values, type)
    }
  }),
  import_spec(reader, node) {
    const [name, path] = [node.get('name'), node.get('path')!]
    const value: Expr = { is: 'module', specifier: path.text.slice(1, -1) }
    if (name?.type === 'dot') {
      reader.importAll(value)
      return
    }
    const usual = baseNameOf(value.specifier.replace(/(?:[/.]v\d{1,4}|[.-]go)$/, '')).replace(/^go-/, '')
    reader.declare('import', name ?? { text: usual, start: path.start }, node, { value, isPrivate: true })
  },
}

export const typeRules: ReadRules = {
  ...forEach('parenthesized_type negated_type', readFirstType),
  ...forEach('type_elem type_constraint', (reader, node) => either(reader.types(node.children))),
  ...forEach('slice_type array_type implicit_length_array_type', (reader, node) =>
    reader.besides(node.all('length'), builtin('slice', reader.type(node.get('element')))),
  ),
  ...forEach('struct_type interface_type', (reader, node) => {
    const symbol = reader.declare('type', undefined, node)
    readBody(reader, symbol, node)
    return declared(symbol)
  }),
  ...forEach('identifier selector_expression unary_expression index_expression', (reader, node) =>
    instanceOf(reader.value(node)),
  ),
  type_identifier: (reader, node) => instanceOf(reader.mention(node, undefined, 'type')),
  qualified_type: (reader, node) =>
    instanceOf(reader.mention(node.last!, reader.mention(node.first!, undefined, 'type'), 'type')),
  generic_type(reader, node) {
    const type = reader.type(node.first)
    return type.is === 'instance' ? { ...type, args: reader.types(node.last!.children) } : type
  },
  pointer_type(reader, node) {
    const type = reader.type(node.first)
    // Nobody points to an interface.
    return type.is === 'instance' ? { ...type, isConcrete: true } : type
  },
  map_type: (reader, node) => builtin('table', ...reader.types(node.children)),
  channel_type: (reader, node) => builtin('channel', reader.type(node.last)),
  function_type: (reader, node) => readFunction(reader, node),
}
