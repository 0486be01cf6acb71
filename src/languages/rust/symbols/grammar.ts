import { ITEM, NOTHING, UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readBlock,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { builtin, either, memberOf, resultOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { itemRules } from './items.js'
import { readPath, typeRules, wordOf } from './paths.js'
import { bindPattern, HELD } from './patterns.js'

const NEVER_RETURNS = /^(?:panic|unreachable|unimplemented|todo|bail)$/

/** These take code as data. */
const QUOTES = /^(?:quote|parse_quote|stringify|cfg$)/

/** Each level of macros in macros is parsed once more. */
const LONGEST_MACRO = 200_000
const MOST_NESTED_MACROS = 8

/** To the parser, the arguments of a macro are only tokens. Most are expressions or items, and are parsed again as such. */
const readMacro: ReadRule = (reader, node) => {
  const [path, tokens] = [node.get('macro')!, node.last!]
  const name = (path.get('name') ?? path).text
  const macro = readPath(reader, path, 'macro')
  if (macro.is === 'name') macro.role = 'call'
  const { macroDepth = 0 } = reader.frame
  const parsed = (open: string, close: string): SyntaxNode | undefined =>
    reader.parse(`${open}${tokens.text.slice(1, -1)}${close}`, tokens.start + 1 - open.length)?.first
  const isReadable = !QUOTES.test(name) && tokens.end - tokens.start < LONGEST_MACRO && macroDepth < MOST_NESTED_MACROS
  const holdsNames = (tree: SyntaxNode): boolean => tree.type === 'identifier' || tree.children.some(holdsNames)
  const list = isReadable && holdsNames(tokens) ? (parsed('[', '\n];')?.first ?? parsed('{', '\n}')?.first) : undefined
  if (!list) reader.unsure(tokens)
  const values = reader.inFrame(
    { macroDepth: macroDepth + 1 },
    () => list?.children.map((part) => reader.value(part)) ?? [],
  )
  if (name === 'vec') return builtin('Vec', values[0] ?? UNKNOWN)
  return name === 'format'
    ? builtin('String')
    : name === 'ready' && values[0]
      ? memberOf(values[0], HELD)
      : NEVER_RETURNS.test(name)
        ? NOTHING
        : UNKNOWN
}

const readCall: ReadRule = (reader, node) => {
  const written = node.get('function')!
  const callee = written.type === 'generic_function' ? written.get('function')! : written
  const value =
    callee.type === 'field_expression'
      ? reader.mention(wordOf(callee.last!), reader.value(callee.first), 'function')
      : reader.value(callee)
  const call = reader.call(value, node.get('arguments')?.children.filter(({ type }) => type !== 'attribute_item') ?? [])
  // In `Type::method(receiver)`, the receiver is an argument too.
  call.isOpen = callee.type !== 'field_expression'
  if (value.is === 'name' && !call.isOpen) value.isOnValue = true
  const typeArgs = written.get('type_arguments')?.children.filter(({ type }) => type !== 'lifetime')
  return typeArgs ? Object.assign(call, { typeArgs: reader.types(typeArgs) }) : call
}

const readClosure: ReadRule = (reader, node, expected = UNKNOWN) => {
  const symbol = reader.declare('function', undefined, node)
  return reader.inFunction(symbol, reader.frame.self, () => {
    const list = node.get('parameters')!
    list.children.forEach((parameter, position) => {
      const isTyped = parameter.type === 'parameter'
      const given: Expr = list.text.startsWith('|_') ? UNKNOWN : { is: 'parameter', of: expected, position }
      bindPattern(
        reader,
        isTyped ? parameter.get('pattern') : parameter,
        isTyped ? reader.type(parameter.get('type')) : given,
        list.end,
      )
    })
    symbol.type = reader.annotation(node.get('return_type'))
    reader.frame.returns.push(reader.value(node.get('body')))
  })
}

function readStatements(reader: SymbolReader, node: SyntaxNode, expected: Expr | undefined): Expr {
  const last = node.last
  reader.values(node.children.slice(0, -1))
  const isValue = last !== undefined && !last.has(';')
  const value = reader.value(isValue && last.type === 'expression_statement' ? last.first : last, expected)
  return isValue ? value : NOTHING
}

export const symbolGrammar: SymbolGrammar = {
  types: typeRules,
  values: {
    ...forEach('type_identifier scoped_type_identifier generic_type reference_type', (reader, node) => ({
      is: 'class',
      of: reader.type(node),
    })),
    ...itemRules,
    ...forEach('identifier scoped_identifier', (reader, node) => readPath(reader, node)),
    ...forEach(
      'parenthesized_expression reference_expression await_expression unsafe_block async_block else_clause',
      (reader, node, expected) => reader.value(node.last, expected),
    ),
    ...forEach('string_literal raw_string_literal', readAs('str')),
    ...forEach('integer_literal float_literal boolean_literal char_literal', readAs('number')),
    ...forEach('return_expression break_expression continue_expression', (reader, node) =>
      reader.besides(node.children, NOTHING),
    ),
    while_expression: readBlock,
    unary_expression: (reader, node) => ({ ...memberOf(reader.value(node.last), '__target', 'field'), orSelf: true }),
    macro_invocation: readMacro,
    call_expression: readCall,
    closure_expression: readClosure,
    self: (reader) => reader.frame.self,
    block: (reader, node, expected) => reader.inBlock(() => readStatements(reader, node, expected)),
    generic_function: (reader, node) => {
      reader.types(node.last!.children)
      return reader.value(node.first)
    },
    field_expression: (reader, node) => reader.mention(wordOf(node.last!), reader.value(node.first), 'field'),
    try_expression: (reader, node) => memberOf(reader.value(node.first), HELD),
    type_cast_expression: (reader, node) => reader.besides([node.first!], reader.type(node.last)),
    tuple_expression: (reader, node) => ({ is: 'tuple', parts: node.children.map((part) => reader.value(part)) }),
    array_expression: (reader, node) => builtin('Vec', node.children.map((item) => reader.value(item))[0] ?? UNKNOWN),
    index_expression(reader, node) {
      const [list] = node.children.map((part) => reader.value(part))
      return node.last!.type === 'range_expression' ? list : memberOf(list!, ITEM)
    },
    struct_expression(reader, node) {
      const type = reader.type(node.get('name'))
      for (const field of node.get('body')?.children ?? []) {
        const name = field.type === 'shorthand_field_initializer' ? field.last : field.get('field')
        const expected = name && reader.mention(wordOf(name), type, 'field', 'key')
        reader.value(field.last, expected)
      }
      return type
    },
    ...forEach('let_declaration let_condition', (reader, node) => {
      const type = reader.annotation(node.get('type'))
      const value = reader.value(node.get('value'), type)
      reader.value(node.get('alternative'))
      bindPattern(reader, node.get('pattern'), type ?? value, node.end)
    }),
    if_expression(reader, node, expected) {
      const taken = reader.inBlock(() => {
        reader.values(node.all('condition'))
        return reader.value(node.get('consequence'), expected)
      })
      return node.get('alternative') ? either([taken, reader.value(node.get('alternative'), expected)]) : NOTHING
    },
    match_expression(reader, node, expected) {
      const subject = reader.value(node.get('value'))
      const arms = (node.get('body')?.children ?? []).map((arm) =>
        reader.inBlock(() => {
          const pattern = arm.get('pattern')
          const matched = pattern?.children.find(({ field }) => field !== 'condition')
          bindPattern(reader, matched, subject, matched?.end ?? 0)
          reader.value(pattern?.get('condition'))
          return reader.value(arm.get('value'), expected)
        }),
      )
      return either(arms)
    },
    for_expression: (reader, node) =>
      reader.inBlock(() => {
        const item = memberOf(resultOf(resultOf(reader.value(node.get('value')), 'into_iter'), 'next'), HELD)
        bindPattern(reader, node.get('pattern'), item, node.get('value')!.end)
        reader.value(node.get('body'))
      }),
  },
}
