import type { Expr, Mention } from '../../../syntax/symbols/model.js'
import type { ReadRules, SymbolReader } from '../../../syntax/symbols/reader.js'
import type { Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { bare, readNamed } from './classes.js'
import { keyOf } from './functions.js'

/** The export that `module.exports = …` sets. It is named after the word with which importers ask for it. */
export const WHOLE = 'require'
export const DEFAULT = 'default'

/** The file's own exports. */
export const OWN_MODULE: Expr = { is: 'module', specifier: '' }

export function moduleNamedBy(literal: SyntaxNode | undefined): Expr {
  return literal?.type === 'string' && literal.text.length > 2
    ? { is: 'module', specifier: literal.text.slice(1, -1) }
    : { is: 'unknown' }
}

function importing(reader: SymbolReader, source: Expr | undefined, name: Word): Mention {
  return reader.mention(name, source, 'any', 'import')
}

function exportAs(reader: SymbolReader, name: Word, whole: SyntaxNode, value: Expr): void {
  reader.declare('import', name, whole, { scope: reader.symbols.exports, value })
}

/** Exports a value. One that is only a name is passed on, and any other is declared here. */
export function exportValue(reader: SymbolReader, name: Word, whole: SyntaxNode, given: SyntaxNode): Expr {
  const node = bare(given)!
  const own = /^(?:class|function_expression)$/.test(node.type) ? node.get('name') : undefined
  let value: Expr
  if (own) {
    readNamed(reader, own, whole, node, {})
    value = reader.named(own, 'any')
  } else if (
    /^(?:identifier|member_expression|assignment_expression)$/.test(node.type) ||
    node.text.startsWith('require(')
  ) {
    value = reader.value(node)
    if (value.is === 'name' && node.type === 'identifier') value.space = 'any'
  } else {
    return {
      is: 'declared',
      declaration: readNamed(reader, name, whole, node, { scope: reader.symbols.exports }).number,
    }
  }
  exportAs(reader, name, whole, value)
  return value
}

/** `module.exports = …`: its members are exports too. */
export function exportWhole(reader: SymbolReader, whole: SyntaxNode, node: SyntaxNode): Expr {
  const value = exportValue(reader, { text: WHOLE, start: whole.start }, whole, node)
  reader.importAll(value, reader.symbols.exports)
  for (const property of node.type === 'object' ? node.children : []) {
    const [key, local] = [property.get('key'), property.get('value')]
    const name = property.type === 'shorthand_property_identifier' ? property : undefined
    if (name ?? (local?.type === 'identifier' && key?.type === 'property_identifier'))
      exportAs(reader, name ?? key!, property, reader.named(name ?? local!))
  }
  return value
}

export const moduleRules: ReadRules = {
  program(reader, node) {
    reader.symbols.exports = reader.openScope('module', undefined, -1)
    reader.values(node.children)
  },

  import_statement(reader, node) {
    const required = node.find('import_require_clause')
    const source = moduleNamedBy((required ?? node).get('source'))
    const declare = (name: SyntaxNode, value: Expr): unknown => reader.declare('import', name, name, { value })
    if (required) declare(required.first!, importing(reader, source, { text: WHOLE, start: required.start }))
    for (const part of node.find('import_clause')?.children ?? []) {
      if (part.type === 'identifier') declare(part, importing(reader, source, { text: DEFAULT, start: part.start }))
      else if (part.type === 'namespace_import') declare(part.first!, source)
      else
        for (const taken of part.children.filter(({ type }) => type === 'import_specifier'))
          declare(
            taken.get('alias') ?? taken.first!,
            importing(reader, source, keyOf(reader, taken.first) ?? { text: DEFAULT, start: taken.start }),
          )
    }
  },

  import_alias(reader, node) {
    reader.declare('import', node.first, node, { value: reader.value(node.last) })
  },

  export_statement(reader, node) {
    const { declarations, exports } = reader.symbols
    const source = node.get('source') && moduleNamedBy(node.get('source'))
    const [declaration, value, namespace] = [node.get('declaration'), node.get('value'), node.find('namespace_export')]
    const isTop = reader.scope === 0
    const main = { text: DEFAULT, start: node.start }
    reader.values(node.all('decorator'))
    if (declaration) {
      const known = declarations.length
      reader.value(declaration)
      for (const { name, scope } of declarations.slice(known).filter((one) => isTop && one.name !== '')) {
        const word = { text: name, start: node.start }
        if (scope === 0) exportAs(reader, node.has(DEFAULT) ? main : word, node, reader.named(word, 'any'))
      }
    } else if (!isTop) reader.values(node.children)
    else if (value) exportValue(reader, main, node, value)
    else if (node.has('=')) exportWhole(reader, node, node.last!)
    else if (source && namespace) exportAs(reader, namespace.first ?? main, node, source)
    else if (source && node.has('*')) reader.importAll(source, exports)
    for (const passed of isTop ? (node.find('export_clause')?.children ?? []) : []) {
      const name = keyOf(reader, passed.get('name')) ?? { text: DEFAULT, start: passed.start }
      exportAs(
        reader,
        keyOf(reader, passed.get('alias')) ?? (passed.has('as') ? main : name),
        passed,
        importing(reader, source, name),
      )
    }
  },
}
