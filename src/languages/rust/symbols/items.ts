import { UNKNOWN, type Declaration, type Expr } from '../../../syntax/symbols/model.js'
import { forEach, type ReadRule, type ReadRules, type SymbolReader } from '../../../syntax/symbols/reader.js'
import { asBase, declared, either } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { inlineModulesOf, readUse, wordOf } from './paths.js'
import { bindPattern } from './patterns.js'

function declareItem(reader: SymbolReader, kind: Declaration['kind'], node: SyntaxNode): Declaration {
  return reader.declare(kind, wordOf(node.get('name')!), node)
}

/** The type parameters, with their bounds from `where` too. A bound on an outer one holds only in here. */
function readGenerics(reader: SymbolReader, node: SyntaxNode): Expr[] {
  const own = (node.get('type_parameters')?.children ?? [])
    .filter(({ type }) => type === 'type_parameter' || type === 'const_parameter')
    .map((parameter) => {
      reader.type(parameter.get('default_type'))
      return reader.declare('typeParameter', parameter.get('name'), parameter, {
        type: reader.annotation(parameter.get('bounds')),
      })
    })
  for (const predicate of node.find('where_clause')?.children ?? []) {
    const [left, bounds] = [predicate.get('left'), reader.type(predicate.get('bounds'))]
    const variable = own.find(({ name }) => name === left?.text)
    if (variable) variable.type = variable.type ? either([variable.type, bounds]) : bounds
    else reader.type(left)
  }
  return own.map(declared)
}

function readFields(reader: SymbolReader, owner: Declaration, body: SyntaxNode | undefined): void {
  reader.inMembers(owner, () => {
    const fields =
      body?.type === 'field_declaration_list'
        ? body.children.filter(({ type }) => type === 'field_declaration')
        : (body?.all('type') ?? [])
    reader.values(body?.children.filter(({ type }) => type === 'attribute_item'))
    fields.forEach((field, position) => {
      const isNamed = field.type === 'field_declaration'
      const name = isNamed ? wordOf(field.get('name')!) : { text: String(position), start: field.start }
      reader.declare('variable', name, field, { type: reader.type(isNamed ? field.get('type') : field) })
    })
  })
}

const readType: ReadRule = (reader, node) => {
  const symbol = declareItem(reader, 'type', node)
  const body = node.get('body')
  symbol.isInterface = node.type === 'trait_item'
  for (const bases of reader.frame.derived?.splice(0) ?? [])
    reader.inMembers(
      reader.declare('extension', undefined, node, { type: declared(symbol), bases: [bases] }),
      () => undefined,
    )
  reader.inBlock(() =>
    reader.inFrame({ self: { is: 'self', of: declared(symbol) }, owner: symbol }, () => {
      symbol.typeParameters = readGenerics(reader, node)
      symbol.bases = reader.types(node.get('bounds')?.children.filter(({ type }) => type !== 'lifetime')).map(asBase)
      if (/^(?:struct|union)/.test(node.type)) readFields(reader, symbol, body)
      else reader.inMembers(symbol, () => reader.values(body?.children))
    }),
  )
}

const readFunction: ReadRule = (reader, node) => {
  const symbol = declareItem(reader, 'function', node)
  reader.inFunction(symbol, reader.frame.self, () => {
    symbol.typeParameters = readGenerics(reader, node)
    const all = node.get('parameters')?.children.filter(({ type }) => type.endsWith('parameter')) ?? []
    const taken = all.filter((parameter) => parameter.type === 'parameter' && parameter.get('pattern')?.type !== 'self')
    for (const receiver of all.filter((parameter) => !taken.includes(parameter))) reader.type(receiver.get('type'))
    symbol.isStatic = taken.length === all.length
    symbol.parameters = taken.map((parameter) => {
      const type = reader.type(parameter.get('type'))
      bindPattern(reader, parameter.get('pattern'), type, parameter.end)
      return { type }
    })
    symbol.type = reader.frame.result = reader.type(node.get('return_type'))
    reader.value(node.get('body'), symbol.type)
  })
}

/** `Cell` of `&'a std::Cell<T>`. */
function typeNameOf(type: SyntaxNode | undefined): string | undefined {
  if (!type || type.type.endsWith('identifier')) return (type?.get('name') ?? type)?.text
  return type.type === 'primitive_type'
    ? type.text
    : typeNameOf(type.get('type') ?? type.get('trait') ?? type.get('element'))
}

export const itemRules: ReadRules = {
  ...forEach('struct_item union_item enum_item trait_item', readType),
  ...forEach('function_item function_signature_item', readFunction),
  ...forEach('const_item static_item', (reader, node) => {
    declareItem(reader, 'variable', node).type = reader.type(node.get('type'))
    reader.value(node.get('value'))
  }),
  enum_variant(reader, node) {
    const [body, type] = [node.get('body'), declared(reader.frame.owner!)]
    reader.value(node.get('value'))
    if (body) readFields(reader, Object.assign(declareItem(reader, 'type', node), { bases: [type] }), body)
    else declareItem(reader, 'variable', node).type = type
  },
  impl_item(reader, node) {
    const symbol = reader.declare('extension', undefined, node, { label: typeNameOf(node.get('type')) })
    reader.inBlock(() => {
      readGenerics(reader, node)
      const self = (symbol.type = reader.type(node.get('type')))
      reader.inFrame({ self, owner: symbol }, () => {
        if (node.get('trait')) symbol.bases = [asBase(reader.type(node.get('trait')))]
        reader.inMembers(symbol, () => reader.values(node.get('body')?.children))
      })
    })
  },
  type_item(reader, node) {
    const symbol = declareItem(reader, 'alias', node)
    reader.inBlock(() =>
      Object.assign(symbol, { typeParameters: readGenerics(reader, node), type: reader.type(node.get('type')) }),
    )
  },
  associated_type(reader, node) {
    declareItem(reader, 'typeParameter', node).type = reader.annotation(node.get('bounds'))
  },
  macro_definition(reader, node) {
    declareItem(reader, 'macro', node)
    for (const rule of node.children.filter(({ type }) => type === 'macro_rule'))
      reader.unsure(rule.get('right') ?? rule)
  },
  mod_item(reader, node) {
    const body = node.get('body')
    if (body) {
      reader.inMembers(declareItem(reader, 'module', node), () => reader.values(body.children))
      return
    }
    const folders = inlineModulesOf(reader)
      .map(({ name }) => name)
      .reverse()
    const { text } = wordOf(node.get('name')!)
    const written = reader.frame.modulePath
    declareItem(reader, 'import', node).value = {
      is: 'module',
      specifier: written ? `path:${written}` : `mod:${[...folders, text].join('/')}`,
    }
    reader.frame.modulePath = undefined
    return UNKNOWN
  },
  attribute_item(reader, node) {
    reader.frame.modulePath = /^#\[path ?= ?"([^"]+)"/.exec(node.text)?.[1] ?? reader.frame.modulePath
    const derived =
      node.text.startsWith('#[derive(') &&
      reader.parse(`type T=${node.text.slice('#[derive'.length, -2)},);`.replace(/,\s*,/, ', '), node.start + 1)
    if (derived) (reader.frame.derived ??= []).push(...reader.types(derived.first!.get('type')!.children).map(asBase))
    else if (!/^#\[(?:cfg|allow|warn|deny|expect|inline|doc|repr|must_use|test)\b/.test(node.text)) reader.unsure(node)
  },
  use_declaration: (reader, node) => readUse(reader, node.get('argument')!),
  extern_crate_declaration(reader, node) {
    const alias = node.get('alias')
    if (alias) reader.declare('import', alias, node, { value: { is: 'module', specifier: node.get('name')!.text } })
  },
  ...forEach('inner_attribute_item visibility_modifier label', () => UNKNOWN),
}
