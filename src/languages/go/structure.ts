import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'
import { ALL_NAMES, type StatementRole } from '../../syntax/structure/model.js'
import type { StructureRules } from '../shared/structure.js'
import { symbolRules } from './symbols/rules.js'

const DIRECTIVE = /^\/\/(?:go:(?!generate)|line |export | ?\+build | ?(?:Unordered o|O)utput:)/
/** These run by themselves. */
const STARTS = /^(?:init|main|TestMain)$/
const PURE = /^(?:errors\.New|make|new|len|regexp\.MustCompile|\(\*\w+\))$/

export const structureRules: StructureRules = {
  wasmOf: () => 'go',
  repaired: symbolRules.repaired,
  names: { come: 'by package' },
  commentsIn(text) {
    // The comment before `import "C"` is a program.
    const isAllCode = /^\s{0,8}(?:import )?"C"/m.test(text)
    return (node) =>
      node.type === 'comment' ? (isAllCode || DIRECTIVE.test(node.text) ? 'code' : 'remark') : undefined
  },
  rolesOf(node) {
    if (node.type === 'import_declaration')
      return node
        .within()
        .filter(({ type }) => type === 'import_spec')
        .map(importOf)
    if (isFunction(node)) {
      const name = receiverOf(node) ?? node.get('name')!.text
      return [{ kind: STARTS.test(name) ? 'effect' : 'declaration', names: [name], isChecked: true }]
    }
    const parts = node.within(({ type }) => type === 'func_literal')
    const specs = parts.filter(({ type }) => /^(?:(?:var|const|type)_spec|type_alias)$/.test(type))
    const names = specs.flatMap((spec) => spec.all('name').map(({ text }) => text))
    const runs = parts.some((part) => part.type === 'call_expression' && !PURE.test(part.get('function')!.text))
    if (specs.length === 0) return undefined
    return [
      {
        kind: runs ? 'effect' : 'declaration',
        names: names.filter((name) => name !== '_'),
        ...(node.type === 'type_declaration' && { isChecked: true }),
      },
    ]
  },
  functionAt: (node) =>
    isFunction(node)
      ? {
          name: node.get('name')!.text,
          owner: receiverOf(node),
          outside: node.children.filter(({ field }) => field !== 'body'),
        }
      : undefined,
}

function isFunction({ type }: ConcreteNode): boolean {
  return type === 'function_declaration' || type === 'method_declaration'
}

/** A method may be called through any interface, so it counts for all that have a value of its type. */
function receiverOf(node: ConcreteNode): string | undefined {
  return node
    .get('receiver')
    ?.within()
    .find(({ type }) => type === 'type_identifier')?.text
}

function importOf(spec: ConcreteNode): StatementRole {
  const [specifier, alias] = [spec.get('path')!.text.slice(1, -1), spec.get('name')?.text]
  return {
    kind: alias === '_' ? 'effect' : 'import',
    names: [alias ?? specifier.split('/').at(-1)!],
    specifier,
    taken: ALL_NAMES,
  }
}
