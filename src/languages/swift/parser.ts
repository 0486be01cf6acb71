import type { Node } from 'web-tree-sitter'
import {
  all,
  childrenOfType,
  opens,
  pathOf,
  titleOf,
  unlessLocal,
  type NodeDefinition,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

/** A keyword that is used as a name stands in backticks. */
function found(kind: NodeDefinition['kind'], at: Node | null | undefined): NodeDefinition {
  return { kind, name: at?.text.replaceAll('`', ''), at: at ?? undefined }
}

function declared(kind: NodeDefinition['kind']): NodeRule {
  return (node) => found(kind, node.childForFieldName('name'))
}

/** One type of node stands for classes, structs, enums, actors and extensions. */
const type: NodeRule = (node) => {
  const at = node.childForFieldName('name')
  if (!at || node.childForFieldName('declaration_kind')?.type !== 'extension') return found('type', at)
  return { kind: 'extension', ...pathOf(/[\p{L}\d_.]+/u.exec(at.text)?.[0] ?? ''), at }
}

const values: NodeRule = (node) =>
  node
    .childrenForFieldName('name')
    .flatMap((pattern) => pattern.descendantsOfType('simple_identifier'))
    .map((name) => found('value', name))

const namedByKeyword: NodeRule = (node) => ({
  kind: 'method',
  name: node.children.find((child) => node.type === `${child.type}_declaration`),
})

const example: NodeRule = (node) => {
  if (!/^(?:describe|context|it)\(/.test(node.text) || node.firstChild?.type !== 'simple_identifier') return undefined
  return { kind: 'test', name: titleOf(node.descendantsOfType('value_argument')[0]) }
}

export const swiftGrammar: TreeGrammar = {
  wasm: 'swift',

  preambles: ['comment', 'multiline_comment'],
  rules: {
    class_declaration: type,
    ...all(['protocol_declaration', 'typealias_declaration', 'associatedtype_declaration'], declared('type')),
    ...all(['function_declaration', 'protocol_function_declaration'], declared('function')),
    macro_declaration: (node) => found('function', childrenOfType(node, 'simple_identifier')[0]),
    ...all(['init_declaration', 'deinit_declaration', 'subscript_declaration'], namedByKeyword),
    ...all(['property_declaration', 'protocol_property_declaration', 'enum_entry'], unlessLocal(values)),
    call_expression: example,
    statements: opens('local'),
  },
}
