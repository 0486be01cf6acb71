import type { Node } from 'web-tree-sitter'
import { eachNamed, named, unlessLocal, type TreeGrammar } from '../../syntax/tree-sitter/grammar.js'

/** The names that `a = b = 1` or `a, b = pair` binds. */
function targetsOf(statement: Node): Node[] {
  const targets: Node[] = []
  for (let node = statement.firstNamedChild; node?.type === 'assignment'; node = node.childForFieldName('right')) {
    const left = node.childForFieldName('left')
    if (left) targets.push(...(left.type.includes('pattern') ? left.namedChildren : [left]))
  }
  return targets.filter(({ type }) => type === 'identifier')
}

export const pythonGrammar: TreeGrammar = {
  wasm: 'python',
  preambles: ['comment', 'decorator'],
  rules: {
    function_definition: named('function'),
    class_definition: named('type'),
    type_alias_statement: (node) => ({ kind: 'type', name: /^type\s+(\w+)/.exec(node.text)?.[1] }),
    expression_statement: unlessLocal(eachNamed('value', targetsOf)),
  },
}
