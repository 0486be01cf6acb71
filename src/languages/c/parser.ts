import type { Node } from 'web-tree-sitter'
import { withoutGenerics } from '../../syntax/scanner/groups.js'
import {
  all,
  childrenOfType,
  named,
  OPAQUE,
  pathOf,
  unlessLocal,
  type NodeDefinition,
  type TreeGrammar,
  type NodeRule,
} from '../../syntax/tree-sitter/grammar.js'

const TEST_MACRO = /^(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+),\s*(\w+)\s*\)/
const DEFINING_MACRO = /^[A-Z][A-Z\d]*_\w+\s*\((\w+)[,)]/

/** `template <…>` is part of what it stands before. */
function withTemplate(node: Node): Node {
  let outer = node
  for (let parent = node.parent; parent?.type === 'template_declaration'; parent = parent.parent) outer = parent
  return outer
}

const functionDefinition: NodeRule = (node, { place }) => {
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
const declaration: NodeRule = (node) => {
  if (followsMacro(node)) return OPAQUE
  if (/^extern\b/.test(node.text)) return undefined
  // `struct point {…} origin` is listed as the type, and `struct {…} origin` as the variable.
  const type = node.childForFieldName('type')
  if (type?.childForFieldName('body') && type.childForFieldName('name')) return undefined
  return node.childrenForFieldName('declarator').flatMap((declarator): NodeDefinition[] => {
    const declared = declaredBy(declarator)
    if (declared.isFunction && !node.childForFieldName('default_value')) return []
    return [{ kind: declared.isFunction ? 'function' : 'value', ...declared, first: withTemplate(node) }]
  })
}

/** The name of `typedef struct {…} name` is on the last line, but the definition stays ahead of its fields. */
const typedef: NodeRule = (node) => {
  const hasBody = node.childForFieldName('type')?.childForFieldName('body')
  const names = node.childrenForFieldName('declarator').map(declaredBy)
  return hasBody ? { kind: 'type', name: names[0]?.name } : names.map((name) => ({ kind: 'type', ...name }))
}

const compound: NodeRule = (node, { place }) => {
  if (!node.childForFieldName('body') || node.parent?.type === 'type_definition') return undefined
  const at = node.childForFieldName('name')
  if (at) return { kind: 'type', ...qualified(at.text), at, first: withTemplate(node) }
  // What a nameless type holds belongs to the type around it. At the top, only an enum's members have any use.
  return place === 'top' && node.type !== 'enum_specifier' ? 'local' : undefined
}

const macro: NodeRule = (node) => {
  const name = node.childForFieldName('name')
  const isIncludeGuard = !node.childForFieldName('value') && node.previousNamedSibling?.text === name?.text
  return isIncludeGuard ? undefined : { kind: node.type === 'preproc_def' ? 'value' : 'function', name, global: true }
}

export const cGrammar: TreeGrammar = {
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

export const cppGrammar: TreeGrammar = {
  wasm: 'cpp',
  preambles: cGrammar.preambles,
  rules: {
    ...cGrammar.rules,
    class_specifier: compound,
    ...all(['alias_declaration', 'concept_definition'], (node, { place }) =>
      place === 'local' ? undefined : { kind: 'type', name: node.childForFieldName('name'), first: withTemplate(node) },
    ),
  },
}

/** What a declarator of C or C++ names. */
interface Declared extends Pick<NodeDefinition, 'owners' | 'at'> {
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
