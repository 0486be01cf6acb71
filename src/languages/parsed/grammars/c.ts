import type { Node } from 'web-tree-sitter'
import { declaredBy, qualified } from '../declarator.js'
import { OPAQUE, type Found, type Grammar, type Rule } from '../grammar.js'
import { all, childrenOfType, named, unlessLocal } from '../rules.js'

const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+),\s*(\w+)\s*\)/
const DEFINING_MACRO = /^[A-Z][A-Z\d]*_\w+\s*\((\w+)[,)]/

/** `template <…>` is part of what it stands before. */
export function withTemplate(node: Node): Node {
  let outer = node
  for (let parent = node.parent; parent?.type === 'template_declaration'; parent = parent.parent) outer = parent
  return outer
}

const functionDefinition: Rule = (node, { place }) => {
  if (childrenOfType(node, 'delete_method_clause').length > 0) return undefined
  const declarator = node.childForFieldName('declarator')
  const test = TEST_MACRO.exec(node.text)
  if (test) return { kind: 'test', name: `${test[1]!}.${test[2]!}` }
  // A macro that writes the signature, as in `PHP_FUNCTION(strlen) {`, takes the name first.
  const macro = place === 'top' && DEFINING_MACRO.exec(node.text)
  if (macro && isUntyped(node)) return { kind: 'function', name: macro[1] }
  const declared = declarator && declaredBy(declarator)
  // Macros make other things look like functions: `class API Shape {`, or `FOR_EACH(item) {` in a body.
  if (!declared?.isFunction || place === 'local' || followsMacro(node)) return OPAQUE
  return { kind: declared.owners?.length ? 'method' : 'function', ...declared, first: withTemplate(node) }
}

function isUntyped(definition: Node): boolean {
  const declarator = definition.childForFieldName('declarator')
  return !definition.childForFieldName('type') || declarator?.type === 'parenthesized_declarator'
}

/** A macro before `class` or `namespace` makes it read as the name of a variable or function. */
function followsMacro(node: Node): boolean {
  return /^\w+\s+(?:namespace|class)\b/.test(node.text)
}

/** Variables and fields. Prototypes define nothing, except a pure virtual function, which has no other place. */
const declaration: Rule = (node) => {
  if (followsMacro(node)) return OPAQUE
  if (/^extern\b/.test(node.text)) return undefined
  // `struct point {…} origin` is listed as the type, and `struct {…} origin` as the variable.
  const type = node.childForFieldName('type')
  if (type?.childForFieldName('body') && type.childForFieldName('name')) return undefined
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

export const compound: Rule = (node, { place }) => {
  if (!node.childForFieldName('body') || node.parent?.type === 'type_definition') return undefined
  const at = node.childForFieldName('name')
  if (at) return { kind: 'type', ...qualified(at.text), at, first: withTemplate(node) }
  // What a nameless type holds belongs to the type around it. At the top, only an enum's members have any use.
  return place === 'top' && node.type !== 'enum_specifier' ? 'local' : undefined
}

const macro: Rule = (node) => {
  const name = node.childForFieldName('name')
  const isIncludeGuard = !node.childForFieldName('value') && node.previousNamedSibling?.text === name?.text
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
