import type { Grammar, Rule } from '../grammar.js'
import { all, eachNamed, named, opens, unlessLocal } from '../rules.js'

const values = eachNamed('value', (node) => node.childrenForFieldName('name').filter(({ isNamed }) => isNamed))

const method: Rule = (node) => {
  const receiver = node.childForFieldName('receiver')?.descendantsOfType('type_identifier')[0]
  return { kind: 'method', name: node.childForFieldName('name'), owners: receiver && [receiver.text] }
}

export const go: Grammar = {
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
