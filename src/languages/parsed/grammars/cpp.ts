import type { Grammar } from '../grammar.js'
import { all } from '../rules.js'
import { c, compound, withTemplate } from './c.js'

export const cpp: Grammar = {
  wasm: 'cpp',
  preambles: c.preambles,
  rules: {
    ...c.rules,
    class_specifier: compound,
    ...all(['alias_declaration', 'concept_definition'], (node, { place }) =>
      place === 'local' ? undefined : { kind: 'type', name: node.childForFieldName('name'), first: withTemplate(node) },
    ),
  },
}
