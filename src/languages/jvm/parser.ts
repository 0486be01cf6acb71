import {
  all,
  declarations,
  eachNamed,
  named,
  opens,
  unlessLocal,
  type TreeGrammar,
} from '../../syntax/tree-sitter/grammar.js'

const fields = eachNamed('value', (node) =>
  node.childrenForFieldName('declarator').map((declarator) => declarator.childForFieldName('name')),
)

export const javaGrammar: TreeGrammar = {
  wasm: 'java',
  preambles: ['line_comment', 'block_comment'],
  rules: {
    ...all(declarations('class', 'interface', 'enum', 'record', 'annotation_type'), named('type')),
    ...all(declarations('method', 'constructor', 'compact_constructor', 'annotation_type_element'), named('function')),
    ...all(declarations('field', 'constant'), unlessLocal(fields)),
    enum_constant: named('value'),
    block: opens('local'),
  },
}
