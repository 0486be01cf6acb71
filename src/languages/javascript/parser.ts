import type { Node } from 'web-tree-sitter'
import {
  all,
  named,
  opens,
  pathOf,
  titleOf,
  type NodeDefinition,
  type NodeRule,
  type TreeGrammar,
} from '../../syntax/tree-sitter/grammar.js'
import { scriptLinesOf } from './components/script.js'

const FUNCTIONS = ['arrow_function', 'function_expression', 'generator_function']
const BLOCKS = ['if', 'for', 'for_in', 'while', 'do', 'switch', 'try'].map((word) => `${word}_statement`)
const TEST_CALL = /^(?:[xf]?it|test|[xf]?describe|context|suite|specify|bench)(?:\s*\.(?!step\b)\w+)*(?:[(`<]|$)/
const REQUIRE = /^(?:await import|(?:_\w+\()?require)\(/
const WRAPPER = /^(?:[(!+]\s*\(?|void |define\((?:\[[^\]]*\],\s*)?)(?:async )?(?:function\b|\(\) ?=>)/
const PATH = /^[\p{L}\d_$.#]+$/u

/** What an expression makes of the name that it is given to. */
function kindOf(expression: Node | null): 'function' | 'type' | undefined {
  let value = expression
  while (value && /^(?:parenthesized|as|satisfies)_expression$/.test(value.type)) value = value.firstNamedChild
  if (!value) return undefined
  return FUNCTIONS.includes(value.type) ? 'function' : value.type === 'class' ? 'type' : undefined
}

/** The name of a property, without quotes. */
function keyOf(key: Node | null): Pick<NodeDefinition, 'name' | 'at'> {
  return key?.type === 'string' ? { name: titleOf(key), at: key } : { name: key }
}

const method: NodeRule = (node) => ({ kind: 'method', ...keyOf(node.childForFieldName('name')) })

const field: NodeRule = (node) => ({
  kind: kindOf(node.childForFieldName('value')) ?? 'value',
  ...keyOf(node.childForFieldName('name') ?? node.childForFieldName('property')),
})

const variable: NodeRule = (node, { place }) => {
  const name = node.childForFieldName('name')
  const value = node.childForFieldName('value')
  const kind = kindOf(value)
  if (name?.type !== 'identifier' || (!kind && (place !== 'top' || REQUIRE.test(value?.text ?? '')))) return undefined
  return { kind: kind ?? 'value', name }
}

/** `Foo.prototype.bar = …`, `exports.bar = …` and the like. */
const assignment: NodeRule = (node, { place }) => {
  const target = node.childForFieldName('left')?.text ?? ''
  if (!PATH.test(target)) return undefined
  let value = node.childForFieldName('right')
  while (value?.type === 'assignment_expression') value = value.childForFieldName('right')
  const kind = kindOf(value)
  const { name, owners } = pathOf(target.replace(/^(?:module|this)\.|\bprototype\./g, ''))
  const isExport = owners.join() === 'exports'
  if (name === 'exports' && owners.length === 0) return kind && { kind, name: value?.childForFieldName('name') }
  if (kind) return { kind: kind === 'function' && owners.length > 0 && !isExport ? 'method' : kind, name, owners }
  if (place !== 'top') return undefined
  if (name === 'prototype') return { kind: 'extension', name: owners.at(-1) }
  return isExport && value?.text !== 'void 0' ? { kind: 'value', name, owners } : undefined
}

const statement: NodeRule = (node, site) => {
  const expression = node.firstNamedChild
  if (expression?.type === 'assignment_expression') return assignment(expression, site)
  return site.place === 'top' && WRAPPER.test(node.text) ? 'top' : undefined
}

const property: NodeRule = (node) => {
  const kind = kindOf(node.childForFieldName('value'))
  return kind && { kind: kind === 'type' ? kind : 'method', ...keyOf(node.childForFieldName('key')) }
}

/** If it is assigned, it has that name already. */
const classExpression: NodeRule = (node, { place }) => {
  if (place === 'member') return undefined
  const name = node.childForFieldName('name')
  return name ? { kind: 'type', name } : 'member'
}

const testCase: NodeRule = (node) => {
  if (!TEST_CALL.test(node.text)) return undefined
  const callee = node.childForFieldName('function')
  const [title, body] = node.childForFieldName('arguments')?.namedChildren ?? []
  // In `test.each('ab')('title', …)`, only the outer call has the title.
  const isTest = callee && TEST_CALL.test(callee.text) && (body ?? /^\w+(?:\.todo|\.skip)?$/.test(callee.text))
  return isTest && title?.type.endsWith('string') ? { kind: 'test', name: titleOf(title) } : undefined
}

export const javascriptGrammar: TreeGrammar = {
  wasm: 'javascript',
  preambles: ['comment', 'decorator'],
  rules: {
    ...all(['function_declaration', 'generator_function_declaration'], named('function')),
    class_declaration: named('type'),
    class: classExpression,
    method_definition: method,
    field_definition: field,
    variable_declarator: variable,
    pair: property,
    expression_statement: statement,
    call_expression: testCase,
    // What a wrapper such as `(function () {` holds stays at the top.
    ...all(FUNCTIONS, (_, { place, opener }) =>
      place === 'top' && opener === 'expression_statement' ? 'top' : 'local',
    ),
    ...all([...BLOCKS, 'class_static_block'], opens('local')),
  },
}

/** `declare module 'name'` defines nothing itself. */
const namespace: NodeRule = (node) => {
  const name = node.childForFieldName('name')
  return !name || name.type === 'string' ? 'top' : { kind: 'module', ...pathOf(name.text) }
}

/** The members of a type that is written in a signature or inside another type's member are not listed. */
function member(rule: NodeRule): NodeRule {
  return (node, site) => (site.place === 'member' ? rule(node, site) : undefined)
}

export const typescriptGrammar: TreeGrammar = {
  wasm: 'typescript',
  preambles: javascriptGrammar.preambles,
  rules: {
    ...javascriptGrammar.rules,
    ...all(
      ['abstract_class_declaration', 'interface_declaration', 'enum_declaration', 'type_alias_declaration'],
      named('type'),
    ),
    ...all(['internal_module', 'module'], namespace),
    function_signature: named('function'),
    ...all(['method_signature', 'abstract_method_signature'], member(method)),
    public_field_definition: field,
    property_signature: member(field),
    enum_body: (node) =>
      node.namedChildren
        .filter(({ type }) => type !== 'comment')
        .map((entry) => ({
          kind: 'value',
          ...keyOf(entry.childForFieldName('name') ?? entry),
          first: entry,
          last: entry,
        })),
    ...all(['type_parameters', 'formal_parameters', 'class_heritage', 'extends_type_clause'], opens('local')),
  },
}

export const tsxGrammar: TreeGrammar = { ...typescriptGrammar, wasm: 'tsx' }

/** For the script of a Vue or Svelte component. */
export const componentGrammar: TreeGrammar = { ...typescriptGrammar, codeOf: scriptLinesOf }
