import { ITEM, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readBlock,
  readError,
  readNothing,
  readReturn,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { either, memberOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { declarationRules, readParameters, readPath, typeRules, unwrap } from './declarations.js'

const NAMES = 'identifier qualified_identifier template_function'

/** A name, or a member of a value. */
function readNamed(reader: SymbolReader, node: SyntaxNode): { name: Expr; args?: Expr[] } {
  if (NAMES.split(' ').includes(node.type)) return readPath(reader, node)
  if (node.type !== 'field_expression') return { name: reader.value(node) }
  const receiver = reader.value(node.get('argument'))
  const field = node.get('field')!
  // `base->Shape::grow()` names its class itself.
  if (field.type === 'qualified_identifier') return readPath(reader, field)
  return readPath(reader, field, undefined, receiver)
}

export const symbolGrammar: SymbolGrammar = {
  types: typeRules,
  values: {
    ...forEach(Object.keys(typeRules).join(' '), (reader, node) => ({ is: 'class', of: reader.type(node) })),
    ...declarationRules,
    ...forEach(`${NAMES} field_expression`, (reader, node) => readNamed(reader, node).name),
    ...forEach('compound_statement for_statement if_statement while_statement switch_statement', readBlock),
    ...forEach('parenthesized_expression pointer_expression', (reader, node, expected) =>
      reader.value(node.last, expected),
    ),
    ...forEach('null nullptr', readNothing),
    ...forEach('cast_expression compound_literal_expression', (reader, node) => {
      const type = reader.type(node.get('type'))
      reader.value(node.get('value'), type)
      return type
    }),
    ERROR: readError,
    return_statement: readReturn,
    this: (reader) => reader.frame.self,
    call_expression(reader, node) {
      const callee = node.get('function')!
      const given = node.get('arguments')?.children ?? []
      if (/^\w+_cast</.test(callee.text) && callee.type === 'template_function')
        return reader.besides(given, reader.type(callee.get('arguments')?.first))
      const { name, args } = readNamed(reader, callee)
      const call = Object.assign(reader.call(name, given), {
        typeArgs: args,
        isOpen: given.some(({ type }) => type === 'parameter_pack_expansion'),
      })
      return /^std::(?:move|forward)\b/.test(callee.text) ? call.args[0] : call
    },
    new_expression(reader, node) {
      const type = reader.type(node.get('type'))
      const given = node.get('arguments')?.children ?? []
      return type.is === 'instance'
        ? Object.assign(reader.call(type.of, given), { isNew: true, typeArgs: type.args })
        : reader.besides(given, type)
    },
    // An array is read as one of its elements.
    subscript_expression(reader, node) {
      const array = reader.value(node.get('argument'))
      return reader.besides(node.children.slice(1), { ...memberOf(array, ITEM), orSelf: true })
    },
    conditional_expression: (reader, node, expected) =>
      either(node.children.map((part) => reader.value(part, expected)).slice(1)),
    assignment_expression(reader, node) {
      const target = reader.value(node.get('left'))
      reader.value(node.get('right'), target)
      return target
    },
    initializer_list(reader, node, expected) {
      for (const item of node.children) reader.value(item, expected)
    },
    initializer_pair(reader, node, expected = UNKNOWN) {
      const member = node
        .all('designator')
        .reduce(
          (of, { type, first }) =>
            type === 'field_designator' ? reader.mention(first!, of) : reader.besides(first && [first], of),
          expected,
        )
      reader.value(node.get('value'), member)
    },
    for_range_loop: (reader, node) =>
      reader.inBlock(() => {
        const [written, { name }] = [node.get('type')!, unwrap(reader, node.get('declarator'))]
        const value = memberOf(reader.value(node.get('right')), ITEM)
        const type = written.type.startsWith('placeholder') ? undefined : reader.type(written)
        if (name) reader.local(name, name, name.start, { type, value })
        reader.value(node.get('body'))
      }),
    ...forEach('lambda_expression catch_clause', (reader, node) =>
      reader.inFunction(reader.declare('function', undefined, node), reader.frame.self, () => {
        reader.values(node.all('captures'))
        readParameters(reader, (node.get('declarator') ?? node).get('parameters'))
        reader.value(node.get('body'))
      }),
    ),
  },
}
