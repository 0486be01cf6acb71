import {
  ITEM,
  NOTHING,
  UNKNOWN,
  type Declaration,
  type Expr,
  type DeclaredParameter,
} from '../../../syntax/symbols/model.js'
import type { SymbolReader } from '../../../syntax/symbols/reader.js'
import { builtin, declared, either, instanceOf, memberOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

/** The member by which the prelude's promise says what `await` gives. */
export const AWAITED = '__awaited'

const MOST_PARTS = 32

export function awaited(value: Expr): Expr {
  return { ...memberOf(value, AWAITED), orSelf: true }
}

/** The name of a property, without quotes. A computed one has none, and is read as code. */
export function keyOf(reader: SymbolReader, key: SyntaxNode | undefined): Word | undefined {
  if (key?.type === 'string') return { text: key.text.slice(1, -1), start: key.start + 1 }
  if (key?.type !== 'computed_property_name') return key
  reader.values(key.children)
  return undefined
}

export interface FunctionSite extends Pick<Declaration, 'isStatic' | 'isConstructor' | 'isGetter' | 'isOptional'> {
  scope?: number
  /** What `this` is, unless it is an arrow function. */
  self?: Expr
  expected?: Expr
}

/** Reads any function, method or signature. */
export function readFunction(
  reader: SymbolReader,
  node: SyntaxNode,
  name: Word | undefined,
  site: FunctionSite = {},
): Declaration {
  const { self, expected, ...details } = site
  const symbol = reader.declare('function', name, node, details)
  const isArrow = node.type === 'arrow_function'
  // A plain function with a capital may be a constructor.
  const isClassLike = !isArrow && !self && /^[A-Z]/.test(symbol.name)
  const own: Expr = isArrow
    ? reader.frame.self
    : isClassLike
      ? { is: 'self', of: instanceOf(declared(symbol)) }
      : (self ?? UNKNOWN)
  reader.inFunction(symbol, own, () => {
    if (!isArrow && !self) reader.frame.owner = isClassLike ? symbol : undefined
    const inner = node.type.endsWith('expression') ? node.get('name') : undefined
    if (inner && inner !== name)
      reader.declare('import', inner, node, { value: name ? outerName(reader, symbol) : declared(symbol) })
    symbol.typeParameters = readTypeParameters(reader, node)
    symbol.parameters = readParameters(reader, node, expected)
    symbol.type = reader.annotation(node.get('return_type') ?? node.get('type'))
    const result = symbol.type ?? (expected && { is: 'call', callee: expected, args: [] })
    reader.frame.result = result && (node.has('async') ? awaited(result) : result)
    const body = node.get('body')
    if (body?.type === 'statement_block') reader.values(body.children)
    else if (body) reader.frame.returns.push(reader.value(body, reader.frame.result))
    if (symbol.type) return
    if (node.has('*')) symbol.value = builtin('Iterable', either(reader.frame.yields))
    else if (node.has('async')) symbol.value = builtin('Promise', awaited(either(reader.frame.returns)))
  })
  return symbol
}

/** Inside `a = function b() {}`, `b` is `a`. */
function outerName(reader: SymbolReader, symbol: Declaration): Expr {
  const { kind, owner } = reader.symbols.scopes[symbol.scope]!
  const isMember = kind === 'members'
  const holder = isMember ? reader.symbols.declarations[owner!]! : undefined
  if (holder) return memberOf(holder.kind === 'extension' ? holder.type! : declared(holder), symbol.name)
  return { is: 'name', name: symbol.name, scope: symbol.scope, at: symbol.at, role: 'use' }
}

export function readTypeParameters(reader: SymbolReader, node: SyntaxNode): Expr[] | undefined {
  return node.get('type_parameters')?.children.map((parameter) => {
    const fallback = reader.annotation(parameter.get('value'))
    const type = reader.annotation(parameter.get('constraint')) ?? fallback
    return declared(reader.declare('typeParameter', parameter.get('name'), parameter, { type }))
  })
}

function readParameters(reader: SymbolReader, node: SyntaxNode, expected: Expr | undefined): DeclaredParameter[] {
  const lone = node.get('parameter')
  const given = (position: number): Expr => (expected ? { is: 'parameter', of: expected, position } : UNKNOWN)
  if (lone) reader.declare('variable', lone, lone, { value: given(0) })
  const parameters: DeclaredParameter[] = lone ? [{}] : []
  for (const parameter of node.get('parameters')?.children ?? []) {
    const pattern = parameter.get('pattern')
    const type = reader.annotation(parameter.get('type'))
    reader.values(parameter.all('decorator'))
    if (pattern?.type === 'this') reader.frame.self = type ?? UNKNOWN
    if (!pattern || pattern.type === 'this') continue
    const fallback = parameter.get('value') && reader.value(parameter.get('value'), type)
    const isRest = pattern.type === 'rest_pattern'
    const value =
      type ??
      (fallback && !expected ? either([fallback, UNKNOWN]) : isRest ? builtin('Array') : given(parameters.length))
    bindPattern(reader, pattern, value)
    parameters.push({
      type: isRest && type ? memberOf(type, ITEM) : type,
      isRest,
      isOptional: parameter.has('?') || fallback !== undefined,
    })
    const isField = parameter.has('readonly') || parameter.find('accessibility_modifier') !== undefined
    const members = reader.frame.owner?.members
    if (isField && members !== undefined)
      reader.declare('variable', pattern, parameter, { scope: members, type: value })
  }
  return parameters
}

/** Declares the variables of a pattern. Those that are taken from a module are imports. */
export function bindPattern(reader: SymbolReader, pattern: SyntaxNode, value: Expr, scope = reader.scope): void {
  const bind = (inner: SyntaxNode | undefined, part: Expr): void => inner && bindPattern(reader, inner, part, scope)
  const isImport = isFromModule(value)
  const taken = (key: Word | undefined): Expr =>
    key ? reader.mention(key, value, undefined, isImport ? 'import' : 'use') : UNKNOWN
  switch (pattern.type) {
    case 'identifier':
    case 'shorthand_property_identifier_pattern':
      if (isImport && value.is === 'name') value.role = 'import'
      reader.declare(isImport ? 'import' : 'variable', pattern, pattern, { value, scope })
      return
    case 'assignment_pattern':
      reader.value(pattern.get('right'))
      {
        bind(pattern.get('left'), value)
        return
      }
    case 'rest_pattern': {
      bind(pattern.first, either([value, NOTHING]))
      return
    }
    case 'array_pattern': {
      pattern.children.forEach((part, at) =>
        bind(part, at < MOST_PARTS ? memberOf(value, String(pattern.positionOf(at))) : UNKNOWN),
      )
      return
    }
    case 'object_pattern':
      for (const part of pattern.children) {
        const own = part.type === 'object_assignment_pattern' ? part.get('left')! : part
        reader.value(part.get('right'))
        if (part.type === 'pair_pattern') bind(part.get('value'), taken(keyOf(reader, part.get('key'))))
        else bind(own, part.type === 'rest_pattern' ? value : taken(own))
      }
      return
    default:
      reader.value(pattern)
  }
}

function isFromModule(value: Expr): boolean {
  let part = value
  while (part.is === 'name' && part.of && !part.orSelf) part = part.of
  return part.is === 'module' && part.specifier !== ''
}
