import type { Grammar, Rule } from '../grammar.js'
import { all, named, opens, pathOf } from '../rules.js'
import { field, javascript, keyOf, method } from './javascript.js'

/** `declare module 'name'` defines nothing itself. */
const namespace: Rule = (node) => {
  const name = node.childForFieldName('name')
  return !name || name.type === 'string' ? 'top' : { kind: 'module', ...pathOf(name.text) }
}

/** The members of a type that is written in a signature or inside another type's member are not listed. */
function member(rule: Rule): Rule {
  return (node, site) => (site.place === 'member' ? rule(node, site) : undefined)
}

export const typescript: Grammar = {
  wasm: 'typescript',
  preambles: javascript.preambles,
  rules: {
    ...javascript.rules,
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

export const tsx: Grammar = { ...typescript, wasm: 'tsx' }
