import {
  all,
  eachNamed,
  named,
  opens,
  unlessLocal,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

const values = eachNamed('value', (node) => node.childrenForFieldName('name').filter(({ isNamed }) => isNamed))

const method: NodeRule = (node) => {
  const receiver = node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]
  return { kind: 'method', name: node.childForFieldName('name'), owners: receiver && [receiver.text] }
}

export const goGrammar: TreeGrammar = {
  wasm: 'go',
  preambles: ['comment'],
  rules: {
    function_declaration: named('function'),
    method_declaration: method,
    ...all(['type_spec', 'type_alias'], named('type')),
    ...all(['const_spec', 'var_spec', 'field_declaration'], unlessLocal(values)),
    method_elem: unlessLocal(named('method')),
    func_literal: opens('local'),
  },
}
