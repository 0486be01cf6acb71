import type { Node } from 'web-tree-sitter'
import {
  all,
  childrenOfType,
  named,
  opens,
  pathOf,
  titleOf,
  unlessLocal,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

const EXAMPLE = /^(?:RSpec\.)?(?:describe|context|it|specify|test|feature|scenario|shared_examples\w*)[\s(]/
const ATTRIBUTE = /^attr_(?:reader|accessor)\b/
const NEW_TYPE = /^(?:(?:Struct|Class|Module)\.new|Data\.define)\b/

const type: NodeRule = (node) => ({ kind: 'type', ...pathOf(node.childForFieldName('name')?.text ?? '') })

const singletonMethod: NodeRule = (node) => {
  const owner = node.childForFieldName('object')?.text ?? 'self'
  return { kind: 'function', name: node.childForFieldName('name'), owners: /^(?!self$)\w+$/.test(owner) ? [owner] : [] }
}

/** The text of a heredoc follows the statement that opens it. */
function heredocOf(statement: Node): Node | undefined {
  let next = statement.nextNamedSibling
  if (next?.type === 'comment') next = next.nextNamedSibling
  return next?.type === 'heredoc_body' ? next : undefined
}

const constant: NodeRule = (node) => {
  const name = node.childForFieldName('left')
  if (name?.type !== 'constant') return undefined
  return {
    kind: NEW_TYPE.test(node.childForFieldName('right')?.text ?? '') ? 'type' : 'value',
    name,
    last: heredocOf(node),
  }
}

const call: NodeRule = (node, { place }) => {
  const { text } = node
  if (place === 'member' && ATTRIBUTE.test(text)) {
    const symbols = childrenOfType(node.childForFieldName('arguments'), 'simple_symbol')
    return symbols.map((at) => ({ kind: 'method', name: at.text.slice(1), at }))
  }
  if (!EXAMPLE.test(text) || !/^(?:RSpec)?$/.test(node.childForFieldName('receiver')?.text ?? '')) return undefined
  const subject = node.childForFieldName('arguments')?.firstNamedChild
  const isClass = subject?.type === 'constant' || subject?.type === 'scope_resolution'
  return { kind: 'test', name: isClass ? subject.text : titleOf(subject) }
}

export const rubyGrammar: TreeGrammar = {
  wasm: 'ruby',
  preambles: ['comment'],
  rules: {
    ...all(['class', 'module'], type),
    singleton_class: opens('member'),
    method: named('function'),
    singleton_method: singletonMethod,
    assignment: unlessLocal(constant),
    call,
  },
}
