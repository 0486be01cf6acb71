import {
  all,
  childrenOfType,
  declarations,
  eachNamed,
  named,
  type TreeGrammar,
  type NodeRule,
} from '../../../syntax/tree-sitter/grammar.js'

const fields = eachNamed('value', (node) =>
  childrenOfType(childrenOfType(node, 'variable_declaration')[0], 'variable_declarator').map((declarator) =>
    declarator.childForFieldName('name'),
  ),
)

/** The rule for a member whose name is not a single word. */
function spelled(prefix: string, field: string): NodeRule {
  return (node) => {
    const at = node.childForFieldName(field)
    return at ? { kind: 'method', name: prefix + at.text, at } : undefined
  }
}

export const csharpGrammar: TreeGrammar = {
  wasm: 'c_sharp',
  preambles: ['comment'],
  rules: {
    ...all(declarations('class', 'struct', 'interface', 'enum', 'record', 'delegate'), named('type')),
    ...all([...declarations('method', 'constructor'), 'local_function_statement'], named('function')),
    ...all(declarations('property', 'event', 'enum_member'), named('value')),
    ...all(declarations('field', 'event_field'), fields),
    destructor_declaration: spelled('~', 'name'),
    operator_declaration: spelled('operator', 'operator'),
    conversion_operator_declaration: spelled('operator ', 'type'),
    indexer_declaration: (node) => ({ kind: 'value', name: node.children.find(({ type }) => type === 'this') }),
  },
}
