import { UNKNOWN, type Expr, type Mention, type NameSpace } from '../../../syntax/symbols/model.js'
import type { ReadRule, SymbolReader } from '../../../syntax/symbols/reader.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { joinedName } from '../../shared/declared-names.js'

const dotted = (path: string): string => path.split('\\').filter(Boolean).join('.')

export function isName(node: SyntaxNode | undefined): node is SyntaxNode {
  return node?.type === 'name' || node?.type === 'qualified_name' || node?.type === 'relative_name'
}

export function namespaceIn(reader: SymbolReader): string {
  return reader.frame.nesting?.[0] ?? ''
}

/** A name with or without its namespace, whose first part may be an import. */
export function readName(reader: SymbolReader, node: SyntaxNode, space: NameSpace): Mention {
  if (node.type === 'name') return reader.mention(node, undefined, space)
  const [first = '', ...rest] = node.text.split('\\').slice(0, -1)
  const imported = reader.symbols.declarations.findLast(({ kind, name }) => kind === 'import' && name === first)?.value
  const start =
    imported?.is === 'name' && imported.of?.is === 'module'
      ? joinedName(imported.of.specifier, imported.name)
      : first === ''
        ? ''
        : joinedName(namespaceIn(reader), first === 'namespace' ? '' : first)
  return reader.mention(node.last!, { is: 'module', specifier: joinedName(start, rest.join('.')) }, space)
}

/** What stands before `::` or after `new`. */
export function readClass(reader: SymbolReader, node: SyntaxNode | undefined): Expr {
  const { self } = reader.frame
  if (node?.text === 'parent') return { is: 'super', of: self }
  if (node?.text === 'self' || node?.text === 'static')
    return self.is === 'unknown' ? UNKNOWN : { is: 'class', of: self }
  return isName(node) ? readName(reader, node, 'type') : reader.value(node)
}

/** Without braces, a namespace lasts until the next. */
export const readNamespace: ReadRule = (reader, node) => {
  const name = dotted(node.get('name')?.text ?? '')
  reader.scope = reader.openScope('module', undefined, 0)
  reader.frame.nesting = [name]
  reader.useNamespaces([name])
  reader.values(node.get('body')?.children)
}

export const readImport: ReadRule = (reader, node) => {
  const group = node.get('body')
  for (const clause of (group ?? node).children) {
    const path = clause.first
    if (!isName(path)) continue
    const name = path.last ?? path
    const specifier = joinedName(group ? dotted(node.first!.text) : '', dotted(path.text.slice(0, -name.text.length)))
    const space = [node, clause].some((part) => part.has('function')) ? 'function' : 'any'
    reader.declare('import', clause.get('alias') ?? name, clause, {
      value: reader.mention(name, { is: 'module', specifier }, space, 'import'),
    })
  }
}
