import type { Node } from 'web-tree-sitter'
import { withoutGenerics } from '../../scanner/groups.js'
import { OPAQUE, type Found, type Grammar, type Rule } from '../grammar.js'
import { all, named, pathOf, unlessLocal } from '../rules.js'

const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+),\s*(\w+)\s*\)/
const DEFINING_MACRO = /^[A-Z][A-Z\d]*_\w+\s*\((\w+)[,)]/

interface Declared extends Pick<Found, 'owners' | 'at'> {
  name: string
  isFunction: boolean
}

/** The name and owners in `Shape<T>::grow` or `Shape::operator bool() const`. */
function qualified(text: string): Pick<Declared, 'name' | 'owners'> {
  const operator = /\boperator\b\s*(\(\)|[^(]*)/.exec(text)
  if (!operator) return pathOf(withoutGenerics(text))
  const { owners } = pathOf(`${withoutGenerics(text.slice(0, operator.index))}operator`)
  return { name: `operator${operator[1]!.trim().replace(/^\w/, ' $&').replace(/\s+/g, ' ')}`, owners }
}

/** Declarators nest around the name. The one next to it tells a function from a pointer to one. */
function declaredBy(declarator: Node): Declared {
  let at = declarator
  let isFunction = false
  while (at.type.endsWith('_declarator')) {
    if (!/^(?:parenthesized|attributed)/.test(at.type)) isFunction = at.type === 'function_declarator'
    const inner = at.childForFieldName('declarator') ?? at.namedChildren.find(({ type }) => !type.startsWith('ms_'))
    if (!inner) break
    at = inner
  }
  const { name, owners } = qualified(at.text)
  return { name, owners, at, isFunction: isFunction || /^operator\b/.test(name) }
}

/** `template <…>` is part of what it stands before. */
export function withTemplate(node: Node): Node {
  let outer = node
  for (let parent = node.parent; parent?.type === 'template_declaration'; parent = parent.parent) outer = parent
  return outer
}

const functionDefinition: Rule = (node, { place }) => {
  const declarator = node.childForFieldName('declarator')
  const test = TEST_MACRO.exec(node.text)
  if (test) return { kind: 'test', name: `${test[1]!}.${test[2]!}` }
  // A macro that writes the signature, as in `PHP_FUNCTION(strlen) {`, takes the name first.
  const macro = place === 'top' && DEFINING_MACRO.exec(node.text)
  if (macro && isUntyped(node)) return { kind: 'function', name: macro[1] }
  const declared = declarator && declaredBy(declarator)
  // Macros make other things look like functions: `class API Shape {`, or `FOR_EACH(item) {` in a body.
  if (!declared?.isFunction || place === 'local' || hasTypeKeyword(node)) return OPAQUE
  return { kind: declared.owners?.length ? 'method' : 'function', ...declared, first: withTemplate(node) }
}

function isUntyped(definition: Node): boolean {
  const declarator = definition.childForFieldName('declarator')
  return !definition.childForFieldName('type') || declarator?.type === 'parenthesized_declarator'
}

function hasTypeKeyword(node: Node): boolean {
  return /^\w+\s+(?:namespace|class)\b/.test(node.text)
}

/** Variables and fields. Prototypes define nothing, except a pure virtual function, which has no other place. */
const declaration: Rule = (node) => {
  if (hasTypeKeyword(node)) return OPAQUE
  if (/^extern\b/.test(node.text) || node.childForFieldName('type')?.childForFieldName('body')) return undefined
  return node.childrenForFieldName('declarator').flatMap((declarator): Found[] => {
    const declared = declaredBy(declarator)
    if (declared.isFunction && !node.childForFieldName('default_value')) return []
    return [{ kind: declared.isFunction ? 'function' : 'value', ...declared, first: withTemplate(node) }]
  })
}

/** The name of `typedef struct {…} name` is on the last line, but the definition stays ahead of its fields. */
const typedef: Rule = (node) => {
  const hasBody = node.childForFieldName('type')?.childForFieldName('body')
  const names = node.childrenForFieldName('declarator').map(declaredBy)
  return hasBody ? { kind: 'type', name: names[0]?.name } : names.map((name) => ({ kind: 'type', ...name }))
}

export const compound: Rule = (node, { opener }) => {
  if (!node.childForFieldName('body') || opener === 'type_definition') return undefined
  const at = node.childForFieldName('name')
  if (at) return { kind: 'type', ...qualified(at.text), at, first: withTemplate(node) }
  return undefined
}

const macro: Rule = (node) => {
  const name = node.childForFieldName('name')
  const isIncludeGuard = !node.childForFieldName('value') && node.parent?.childForFieldName('name')?.text === name?.text
  return isIncludeGuard ? undefined : { kind: node.type === 'preproc_def' ? 'value' : 'function', name, global: true }
}

export const c: Grammar = {
  wasm: 'c',
  preambles: ['comment'],
  rules: {
    function_definition: functionDefinition,
    ...all(['declaration', 'field_declaration'], unlessLocal(declaration)),
    type_definition: typedef,
    ...all(['struct_specifier', 'union_specifier', 'enum_specifier'], compound),
    enumerator: unlessLocal(named('value')),
    ...all(['preproc_def', 'preproc_function_def'], macro),
    // A block outside any function follows a macro.
    compound_statement: (_, { place }) => (place === 'local' ? undefined : OPAQUE),
  },
}
