import {
  all,
  childrenOfType,
  eachNamed,
  named,
  opens,
  titleOf,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

const constants = eachNamed('value', (node) =>
  childrenOfType(node, 'const_element').map((element) => element.firstNamedChild),
)

const properties = eachNamed('value', (node) =>
  childrenOfType(node, 'property_element').map((element) => element.childForFieldName('name')?.firstNamedChild),
)

const call: NodeRule = (node) => {
  const callee = node.childForFieldName('function')?.text ?? ''
  if (!/^(?:define|it|test|describe)$/.test(callee)) return undefined
  const name = titleOf(node.childForFieldName('arguments')?.firstNamedChild)
  return { kind: callee === 'define' ? 'value' : 'test', name }
}

export const phpGrammar: TreeGrammar = {
  wasm: 'php',
  preambles: ['comment'],
  rules: {
    ...all(['class_declaration', 'interface_declaration', 'trait_declaration', 'enum_declaration'], named('type')),
    ...all(['function_definition', 'method_declaration'], named('function')),
    anonymous_class: opens('member'),
    const_declaration: constants,
    property_declaration: properties,
    enum_case: named('value'),
    function_call_expression: call,
  },
}
