import type { Node } from 'web-tree-sitter'
import {
  all,
  named,
  OPAQUE,
  unlessLocal,
  type NodeDefinition,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

const ITEM = /\b(?:fn|struct|enum|union|trait|type|mod|const|static)\s+[\w$]|\bimpl\b|\bmacro_rules!/

function item(kind: NodeDefinition['kind']): NodeRule {
  return (node) => {
    const at = node.childForFieldName('name') ?? undefined
    return { kind, name: at?.text.replace(/^r#/, ''), at }
  }
}

/** The bare name of a type: `Cell` of `&'a mut std::Cell<T>`. */
function typeNameOf(type: Node | null): string | undefined {
  return /^[\s&*([]*(?:'\w+\s+)?(?:(?:mut|dyn|const)\s+)?(?:\w+::)*(\w+)/.exec(type?.text ?? '')?.[1]
}

export const rustGrammar: TreeGrammar = {
  wasm: 'rust',
  preambles: ['line_comment', 'block_comment', 'attribute_item'],
  rules: {
    ...all(['function_item', 'function_signature_item', 'macro_definition'], item('function')),
    ...all(['struct_item', 'enum_item', 'union_item', 'trait_item', 'type_item', 'associated_type'], item('type')),
    ...all(['const_item', 'static_item', 'enum_variant', 'field_declaration'], unlessLocal(item('value'))),
    mod_item: (node, site) => (node.childForFieldName('body') ? named('module')(node, site) : undefined),
    impl_item: (node) => ({ kind: 'extension', name: typeNameOf(node.childForFieldName('type')) ?? 'impl' }),
    // To the parser, the items that a macro is given or writes are only tokens.
    ...all(['macro_invocation', 'macro_rule'], ({ text }) => (ITEM.test(text) ? OPAQUE : undefined)),
  },
}
