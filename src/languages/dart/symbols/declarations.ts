import { UNKNOWN, type Declaration, type Expr } from '../../../syntax/symbols/model.js'
import type { ReadRule, SymbolReader } from '../../../syntax/symbols/reader.js'
import { asBase, declared } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { isTypePart, readSequence, readTypes } from './sequences.js'

const isSignature = ({ type }: SyntaxNode): boolean => type.endsWith('_signature') && type !== 'method_signature'
const identifiersOf = (node: SyntaxNode): SyntaxNode[] => node.children.filter(({ type }) => type === 'identifier')

function readTypeParameters(reader: SymbolReader, node: SyntaxNode): Expr[] | undefined {
  return node.find('type_parameters')?.children.map((parameter) => {
    const symbol = reader.declare('typeParameter', parameter.find('type_identifier'), parameter)
    symbol.type = readTypes(reader, parameter.find('type_bound')?.children ?? [])[0] ?? UNKNOWN
    return declared(symbol)
  })
}

export function readParameters(reader: SymbolReader, list: SyntaxNode | undefined): void {
  for (const parameter of list?.children ?? []) {
    if (parameter.type === 'optional_formal_parameters') readParameters(reader, parameter)
    if (parameter.type !== 'formal_parameter') {
      if (parameter.type !== 'optional_formal_parameters') reader.value(parameter)
      continue
    }
    // `this.name` sets the field.
    const field = parameter.children.find(({ type }) => /^(?:constructor_param|super_formal_parameter)$/.test(type))
    const name = (field ?? parameter).get('name') ?? identifiersOf(field ?? parameter).at(-1)
    const [type] = readTypes(reader, (field ?? parameter).children)
    if (name && field) reader.mention(name, reader.frame.self)
    else if (name) reader.local(name, name, name.start, { type })
  }
}

/** `rest` are the initializers and the body. A constructor with a name of its own is read as a static method. */
export function readFunction(
  reader: SymbolReader,
  signature: SyntaxNode,
  rest: readonly SyntaxNode[],
  isStatic = false,
): void {
  const { owner, subject } = reader.frame
  const isMember = owner?.members === reader.scope
  const makes = signature.type.includes('constructor')
  const list = signature.find('formal_parameter_list')
  const names = identifiersOf(signature).filter(({ start }) => start < (list?.start ?? Infinity))
  const symbol = reader.declare('function', names.at(-1), rest.at(-1) ?? signature, {
    isStatic: isStatic || (makes && names.length > 1),
    isConstructor: makes && names.length === 1,
    isGetter: /^[gs]etter/.test(signature.type),
    receiver: isMember && !isStatic ? subject : undefined,
  })
  if (makes && names.length > 1) reader.mention(names[0]!, undefined, 'type')
  reader.inFunction(symbol, reader.frame.self, () => {
    symbol.typeParameters = readTypeParameters(reader, signature)
    const [written] = readTypes(reader, signature.children)
    symbol.type = makes ? declared(owner!) : signature.type.startsWith('setter') ? undefined : (written ?? UNKNOWN)
    readParameters(reader, list)
    reader.values(rest)
  })
}

/** A list of variables, after the nodes of its type. */
export function readVariables(
  reader: SymbolReader,
  before: readonly SyntaxNode[],
  list: readonly SyntaxNode[],
  details?: Partial<Declaration>,
): void {
  const [type] = readTypes(reader, before)
  for (const variable of list) {
    const at = variable.children.findIndex((child) => child.type === 'identifier')
    const name = variable.children[at]!
    const rest = variable.children.slice(at + 1)
    const [value] = readSequence(
      reader,
      rest.filter((child) => child.type !== 'initialized_identifier'),
    )
    if (details) reader.declare('variable', name, variable, { ...details, type, value })
    else reader.local(name, variable, name.start, { type, value })
  }
}

/** The declarations of a file or of a class. A body follows its signature, and a list of variables its type. */
export function readMembers(
  reader: SymbolReader,
  nodes: readonly SyntaxNode[],
  isStatic = false,
  body: readonly SyntaxNode[] = [],
): void {
  let typeStart = 0
  nodes.forEach((node, at) => {
    const next = nodes[at + 1]?.type === 'function_body' ? [nodes[at + 1]!] : []
    if (isTypePart(node) || /_builtin$|^inferred_type$/.test(node.type)) return
    if (isSignature(node))
      readFunction(
        reader,
        node,
        [...nodes.filter(({ type }) => /^(?:initializers|redirection)$/.test(type)), ...next, ...body],
        isStatic,
      )
    else if (node.type === 'declaration' || node.type === 'method_signature')
      readMembers(reader, node.children, node.has('static'), next)
    else if (node.type.endsWith('_list')) readVariables(reader, nodes.slice(typeStart, at), node.children, { isStatic })
    else if (!/^(?:function_body|initializers|redirection)$/.test(node.type)) reader.value(node)
    typeStart = at + 1
  })
}

export const readType: ReadRule = (reader, node) => {
  const isExtension = node.type === 'extension_declaration'
  const body = node.children.find(({ type }) => type.endsWith('_body'))
  reader.values(node.children.filter(({ type }) => type === 'annotation'))
  const symbol = reader.declare('type', node.get('name') ?? node.find('identifier'), node)
  reader.inBlock(() => {
    symbol.typeParameters = readTypeParameters(reader, node)
    const superclass = node.find('superclass')
    const lists = [superclass?.find('mixins') ?? node.find('mixins'), superclass, node, node.find('interfaces')]
    symbol.bases = lists.flatMap((list) => readTypes(reader, list?.children ?? []))
    // An extension sees the members of what it is on, and overrides none of them.
    const on = isExtension ? symbol.bases[0] : undefined
    if (!isExtension) symbol.bases.forEach(asBase)
    reader.values(node.all('representation'))
    reader.inFrame({ self: on ?? { is: 'self', of: declared(symbol) }, owner: symbol, subject: on }, () =>
      reader.inMembers(symbol, () => readMembers(reader, body?.children ?? [])),
    )
  })
}
