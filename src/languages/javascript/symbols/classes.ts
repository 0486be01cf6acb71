import { ANY_MEMBER, ITEM, UNKNOWN, type Declaration, type Expr } from '../../../syntax/symbols/model.js'
import type { SymbolReader } from '../../../syntax/symbols/reader.js'
import { asBase, basesIn, declared, instanceOf, memberOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { keyOf, readFunction, readTypeParameters, type FunctionSite } from './functions.js'

/** The member that runs when an object is called. */
export const CALL = '()'

export const FUNCTIONS = /^(?:arrow_function|function_expression|generator_function)$/

/** Without its parentheses. */
export function bare(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === 'parenthesized_expression' ? bare(node.first) : node
}

/**
 * Declares a name that is given a value. A function or a class takes the name, and an object is called by it.
 * `site.expected` is the type that the place wants, and `type` the one that is written for the name.
 */
export function readNamed(
  reader: SymbolReader,
  name: Word | undefined,
  whole: SyntaxNode,
  given: SyntaxNode | undefined,
  site: FunctionSite,
  type?: Expr,
): Declaration {
  const value = bare(given)
  const { scope = reader.scope, isStatic, isOptional } = site
  if (value && FUNCTIONS.test(value.type))
    return readFunction(reader, value, name, { ...site, expected: type ?? site.expected })
  if (value?.type === 'class') return readClass(reader, value, name, scope)
  const symbol = reader.declare('variable', name, whole, { scope, isStatic, isOptional, type })
  if (value) symbol.value = reader.value(value, type ?? site.expected)
  const held = symbol.value?.is === 'declared' ? reader.symbols.declarations[symbol.value.declaration] : undefined
  if (held?.isLiteral) held.label = symbol.name
  return symbol
}

export function readClass(
  reader: SymbolReader,
  node: SyntaxNode,
  name: Word | undefined,
  scope = reader.scope,
): Declaration {
  const symbol = reader.declare('type', name, node, { scope, isInterface: node.type === 'interface_declaration' })
  reader.values(node.all('decorator'))
  reader.inBlock(() => {
    symbol.typeParameters = readTypeParameters(reader, node)
    const clauses = [...(node.find('class_heritage')?.children ?? []), node.find('extends_type_clause') ?? []].flat()
    symbol.bases = clauses.flatMap((clause) => {
      if (clause.type !== 'extends_clause') return reader.types(clause.children).map(asBase)
      const args = clause.get('type_arguments')
      return basesIn(instanceOf(reader.value(clause.get('value')), args && reader.types(args.children)))
    })
    readMembers(reader, symbol, node.get('body'))
  })
  return symbol
}

/** The body of a class, an interface or an object type. */
export function readMembers(reader: SymbolReader, owner: Declaration, body: SyntaxNode | undefined): void {
  const self: Expr = { is: 'self', of: declared(owner) }
  reader.inMembers(owner, () => {
    for (const member of body?.children ?? []) {
      const isStatic = member.has('static') || member.type === 'class_static_block'
      const site = {
        self: isStatic ? ({ is: 'class', of: self } as const) : self,
        isStatic,
        isOptional: member.has('?'),
      }
      reader.inFrame({ self: site.self, owner: isStatic ? undefined : owner }, () => readMember(reader, member, site))
    }
  })
}

function readMember(reader: SymbolReader, member: SyntaxNode, site: FunctionSite): void {
  const named = (text: string): Word => ({ text, start: member.start })
  switch (member.type) {
    case 'method_definition':
    case 'method_signature':
    case 'abstract_method_signature': {
      const name = keyOf(reader, member.get('name'))
      readFunction(reader, member, name, {
        ...site,
        isGetter: member.has('get') || member.has('set'),
        isConstructor: name?.text === 'constructor',
      })
      return
    }
    case 'call_signature':
    case 'construct_signature':
      readFunction(reader, member, named(CALL), { ...site, isOptional: true })
      return
    case 'index_signature': {
      reader.types(member.children.filter(({ field }) => field !== 'type' && field !== 'name'))
      const type = reader.type(member.get('type'))
      for (const name of [ITEM, ANY_MEMBER]) reader.declare('variable', named(name), member, { type, isOptional: true })
      return
    }
    case 'public_field_definition':
    case 'property_signature':
      reader.values(member.all('decorator'))
      readNamed(
        reader,
        keyOf(reader, member.get('name')),
        member,
        member.get('value'),
        site,
        reader.annotation(member.get('type')),
      )
      return
    default:
      reader.value(member)
  }
}

/** An object literal is a type of its own, which derives from what its place expects and from what it spreads. */
export function readObject(reader: SymbolReader, node: SyntaxNode, expected: Expr | undefined): Expr {
  const symbol = reader.declare('type', undefined, node, { isLiteral: true, bases: expected ? [expected] : [] })
  readProperties(reader, symbol, node, { is: 'self', of: declared(symbol) }, expected)
  return declared(symbol)
}

export function readProperties(
  reader: SymbolReader,
  owner: Declaration,
  node: SyntaxNode,
  self: Expr,
  expected?: Expr,
): void {
  reader.inMembers(owner, () => {
    for (const property of node.children) {
      const isShorthand = property.type === 'shorthand_property_identifier'
      const name = keyOf(reader, isShorthand ? property : (property.get('key') ?? property.get('name')))
      const site = { self, expected: expected && (name ? memberOf(expected, name.text) : UNKNOWN) }
      if (property.type === 'spread_element') (owner.bases ??= []).push(reader.value(property.first))
      else if (property.type === 'method_definition')
        reader.inFrame({ owner: undefined }, () =>
          readFunction(reader, property, name, { ...site, isGetter: property.has('get') || property.has('set') }),
        )
      else readNamed(reader, name, property, isShorthand ? property : property.get('value'), site)
    }
  })
}
