import type { Expr } from '../../../syntax/symbols/model.js'
import type { ReadRules, SymbolReader } from '../../../syntax/symbols/reader.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

/** Stands before the address of the library that a file is a part of. */
export const OWN_LIBRARY = 'part of:'

/** The address, then the names that are shown, and those that are hidden with a `-`. */
function moduleIn(reader: SymbolReader, node: SyntaxNode, start = ''): Expr {
  const uri = /["']([^"'\s]+)["']/.exec(node.text)?.[1] ?? ''
  const combinators = node.children.filter(({ type }) => type === 'combinator')
  for (const name of combinators.flatMap(({ children }) => children))
    reader.mention(name, { is: 'module', specifier: uri }, 'any', 'import')
  const names = combinators.flatMap((list) => list.children.map(({ text }) => (list.has('hide') ? `-${text}` : text)))
  return { is: 'module', specifier: [start + uri, ...names].join(' ') }
}

/** What is imported lies in a scope around the file's own, so that it is not offered to others. */
function importScope(reader: SymbolReader): number {
  const own = reader.symbols.scopes[0]!
  if (own.parent < 0) own.parent = reader.openScope('module', undefined, -1)
  return own.parent
}

export const directiveRules: ReadRules = {
  import_specification(reader, node) {
    const [value, prefix] = [moduleIn(reader, node), node.find('identifier')]
    if (prefix) reader.declare('import', prefix, node, { value, scope: importScope(reader) })
    else reader.importAll(value, importScope(reader))
  },
  library_export: (reader, node) => reader.importAll(moduleIn(reader, node)),
  part_directive: (reader, node) => reader.importAll(moduleIn(reader, node)),
  part_of_directive: (reader, node) => reader.importAll(moduleIn(reader, node, OWN_LIBRARY), importScope(reader)),
  library_name: () => undefined,
}
