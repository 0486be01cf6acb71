import {
  UNKNOWN,
  type Declaration,
  type Expr,
  type MentionRole,
  type NameSpace,
} from '../../../syntax/symbols/model.js'
import { forEach, type ReadRule, type ReadRules, type SymbolReader } from '../../../syntax/symbols/reader.js'
import { builtin, declared, either, instanceOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'

export function wordOf(node: SyntaxNode): Word {
  return { text: node.text.replace(/^r#/, ''), start: node.start }
}

/** The `mod` blocks around the reader, the innermost first. */
export function inlineModulesOf({ symbols: { scopes, declarations }, scope: from }: SymbolReader): Declaration[] {
  const modules: Declaration[] = []
  for (let scope = from; scope > 0; scope = scopes[scope]!.parent)
    if (scopes[scope]!.kind === 'module') modules.push(declarations[scopes[scope]!.owner!]!)
  return modules
}

/** The module that `self` names, or the one that is `up` times `super`. */
function moduleAbove(reader: SymbolReader, up: number): Expr {
  const inline = inlineModulesOf(reader)
  if (inline[up]) return declared(inline[up])
  return { is: 'module', specifier: Array.from({ length: up - inline.length }, () => 'super').join('::') || 'self' }
}

/** What a path names. `from` is what stands before the braces of a `use`. */
export function readPath(
  reader: SymbolReader,
  node: SyntaxNode,
  space?: NameSpace,
  role: MentionRole = 'use',
  from?: Expr,
): Expr {
  if (/^(?:self::)?super(?:::super)*$/.test(node.type.startsWith('s') ? node.text : ''))
    return moduleAbove(reader, node.text.split('super').length - 1)
  switch (node.type) {
    case 'self':
      return from ?? moduleAbove(reader, 0)
    case 'crate':
      return { is: 'module', specifier: 'crate' }
    case 'identifier':
    case 'type_identifier':
      return node.text === 'Self'
        ? { is: 'class', of: reader.frame.self }
        : reader.mention(wordOf(node), from, space, role)
    case 'scoped_identifier':
    case 'scoped_type_identifier': {
      const [path, name] = [node.get('path'), node.get('name')!]
      // After a type, a name in lower case is a method, though a field may have it too.
      const isMethod = space === undefined && /^[a-z_]/.test(name.text)
      return reader.mention(
        wordOf(name),
        path ? readPath(reader, path, 'type', role, from) : from,
        isMethod ? 'function' : space,
        role,
      )
    }
    case 'bracketed_type':
      return { is: 'class', of: reader.type(node.first) }
    default:
      return { is: 'class', of: reader.type(node) }
  }
}

export function readUse(reader: SymbolReader, node: SyntaxNode, from?: Expr, fromName?: SyntaxNode): void {
  const pathOf = (path: SyntaxNode | undefined, space: NameSpace): Expr | undefined =>
    path ? readPath(reader, path, space, 'import', from) : from
  if (node.type === 'use_list') for (const part of node.children) readUse(reader, part, from, fromName)
  else if (node.type === 'scoped_use_list')
    readUse(
      reader,
      node.get('list')!,
      pathOf(node.get('path'), 'type'),
      node.get('path')?.get('name') ?? node.get('path'),
    )
  else if (node.type === 'use_wildcard') reader.importAll(pathOf(node.first, 'type') ?? UNKNOWN)
  else {
    const path = node.type === 'use_as_clause' ? node.get('path')! : node
    const name = node.get('alias') ?? (path.type === 'self' ? fromName : (path.get('name') ?? path))
    reader.declare('import', name && wordOf(name), node, { value: pathOf(path, 'any') })
  }
}

const readGeneric: ReadRule = (reader, node) => {
  const given = node.get('type_arguments')!.children.filter(({ type }) => type !== 'lifetime')
  const args = given.map((arg) => reader.type(arg.type === 'type_binding' ? arg.get('type') : arg))
  const [name, type] = [node.first!.get('name') ?? node.first!, readPath(reader, node.first!, 'type')]
  // `.await` is read as giving a value as it is.
  if (/^(?:Future|BoxFuture)$/.test(name.text)) return args.at(-1)
  return instanceOf(type, args)
}

export const typeRules: ReadRules = {
  ...forEach('type_identifier scoped_type_identifier identifier scoped_identifier', (reader, node) =>
    node.text === 'Self' ? reader.frame.self : node.text === '_' ? UNKNOWN : instanceOf(readPath(reader, node, 'type')),
  ),
  ...forEach('generic_type generic_type_with_turbofish', readGeneric),
  ...forEach('reference_type pointer_type dynamic_type abstract_type higher_ranked_trait_bound', (reader, node) =>
    reader.type(node.last),
  ),
  ...forEach('bounded_type trait_bounds', (reader, node) =>
    either(reader.types(node.children.filter(({ type }) => !/^(?:lifetime|removed_trait_bound)$/.test(type)))),
  ),
  ...forEach('primitive_type unit_type', (_, { text }) => builtin(text)),
  lifetime: () => UNKNOWN,
  // In `<Type as Trait>::name`, the type has the method if it overrides the trait's.
  qualified_type: (reader, node) => reader.types(node.children)[0],
  array_type: (reader, node) => reader.besides(node.all('length'), builtin('Vec', reader.type(node.get('element')))),
  tuple_type: (reader, node) => ({ is: 'tuple', parts: reader.types(node.children) }),
  macro_invocation: (reader, node) => reader.unsure(node),
  function_type(reader, node) {
    const parameters = (node.get('parameters')?.children ?? []).map((parameter) => ({
      type: reader.type(parameter.get('type') ?? parameter),
    }))
    return declared(
      reader.declare('function', undefined, node, { parameters, type: reader.type(node.get('return_type')) }),
    )
  },
}
