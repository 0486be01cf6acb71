import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'

export const FUNCTION = /^(?:(?:generator_)?function(?:_declaration|_expression)?|arrow_function|method_definition)$/

/** The usual mistakes that the grammar accepts, and for which an engine refuses the whole file. */
export function hasEarlyError(root: ConcreteNode): boolean {
  return root.within().some((node) => {
    if (node.type === 'regex') return !isPattern(node.get('pattern')!.text, node.get('flags')?.text)
    if (node.type === 'await_expression') return functionAround(node)?.ofType('async').length === 0
    return (node === root || node.type === 'statement_block') && redeclares(node)
  })
}

function isPattern(source: string, flags: string | undefined): boolean {
  try {
    new RegExp(source, flags)
    return true
  } catch {
    return false
  }
}

function functionAround({ parent }: ConcreteNode): ConcreteNode | undefined {
  return !parent || FUNCTION.test(parent.type) ? parent : functionAround(parent)
}

/** A function's body shares its scope with the parameters. */
function redeclares(block: ConcreteNode): boolean {
  const parameters = block.parent?.get('parameters')?.children.flatMap((each) => each.get('pattern') ?? []) ?? []
  const declared = block.children
    .map((each) => each.get('declaration') ?? each)
    .filter(({ type }) => type === 'lexical_declaration')
    .flatMap((each) => each.ofType('variable_declarator').map((declarator) => declarator.get('name')!))
  const names = [...parameters, ...declared].flatMap(({ type, text }) => (type === 'identifier' ? text : []))
  return new Set(names).size < names.length
}
