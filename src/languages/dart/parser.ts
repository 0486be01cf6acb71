import type { Node } from 'web-tree-sitter'
import {
  all,
  childrenOfType,
  named,
  unlessLocal,
  type TreeGrammar,
  type NodeDefinition,
} from '../../syntax/tree-sitter/grammar.js'

const SIGNATURES = ['function', 'getter', 'setter', 'constructor', 'constant_constructor', 'factory_constructor']

/** A body is not inside its signature's node, but after it. The name of `Cart.empty()` is the last word. */
function signature(node: Node): NodeDefinition {
  const { parent } = node
  const first = parent?.type === 'method_signature' || parent?.type === 'declaration' ? parent : node
  const next = first.nextNamedSibling
  const last = next?.type === 'function_body' ? next : first
  return { kind: 'function', name: childrenOfType(node, 'identifier').at(-1), first, last }
}

function firstOfType(node: Node, type: string): Node | undefined {
  return childrenOfType(node, type)[0]
}

export const dartGrammar: TreeGrammar = {
  wasm: 'dart',
  preambles: ['comment', 'documentation_comment', 'annotation'],
  rules: {
    ...all(['class_definition', 'enum_declaration'], named('type')),
    mixin_declaration: (node) => ({ kind: 'type', name: firstOfType(node, 'identifier') }),
    type_alias: (node) => ({
      kind: 'type',
      name: /\b(\w+)\s*(?:<[^=]{0,200}>\s*)?[=(]/.exec(node.text.slice(0, 200))?.[1],
    }),
    operator_signature: (node) => ({
      ...signature(node),
      name: `operator${/\boperator\s*([^\s(]+)/.exec(node.text)?.[1] ?? ''}`,
    }),
    extension_declaration: named('extension', 'class'),
    ...all(
      SIGNATURES.map((word) => `${word}_signature`),
      signature,
    ),
    ...all(
      ['initialized_identifier', 'static_final_declaration', 'enum_constant'],
      unlessLocal((node) => ({ kind: 'value', name: firstOfType(node, 'identifier') })),
    ),
  },
}
