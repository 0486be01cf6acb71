import { all, declarations, named, type TreeGrammar } from '../../syntax/tree-sitter/grammar.js'

const TYPES = ['contract', 'interface', 'library', 'struct', 'enum', 'error']

export const solidityGrammar: TreeGrammar = {
  wasm: 'solidity',
  preambles: ['comment'],
  rules: {
    ...all(declarations(...TYPES), named('type')),
    ...all(['event_definition', 'user_defined_type_definition'], named('type')),
    ...all(['function_definition', 'modifier_definition'], named('function')),
    ...all(['constructor_definition', 'fallback_receive_definition'], (node) => ({
      kind: 'method',
      name: node.firstChild,
    })),
    ...all([...declarations('state_variable', 'constant_variable'), 'struct_member'], named('value')),
    enum_value: (node) => ({ kind: 'value', name: node }),
  },
}
