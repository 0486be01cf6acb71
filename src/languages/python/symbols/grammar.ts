import { UNKNOWN, type Expr } from '../../../syntax/symbols/model.js'
import {
  forEach,
  readAs,
  readFirst,
  readNothing,
  readReturn,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { anyOf, builtin, either, memberOf, resultOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { annotationRules, lastWordOf } from './annotations.js'
import { bindingRules, bindTarget, itemOf } from './bindings.js'
import { readClass, readFunction } from './definitions.js'

const readCall: ReadRule = (reader, node) => {
  const [callee, list] = [node.get('function')!, node.get('arguments')!]
  const all = list.type === 'argument_list' ? list.children : [list]
  const name = lastWordOf(callee)
  const value = reader.value(callee)
  if (name === 'cast' && all.length === 2 && /^(?:(?:typing|t)\.)?cast$/.test(callee.text))
    return reader.besides(all.slice(1), reader.type(all[0]))
  const call = reader.call(
    value,
    all.filter(({ type }) => type !== 'keyword_argument'),
  )
  call.isOpen = all.some(({ type }) => type === 'keyword_argument' || type.endsWith('splat'))
  for (const keyword of all.filter(({ type }) => type === 'keyword_argument')) {
    reader.mention(keyword.get('name')!, value, 'any', 'key')
    reader.value(keyword.get('value'))
  }
  if (callee.type !== 'identifier') return call
  if (name === 'super') return { is: 'super', of: reader.frame.self }
  return name === 'type' && all.length === 1 ? { is: 'class', of: call.args[0] ?? UNKNOWN } : call
}

/** Gives the variables that a true condition has checked with `isinstance`. */
function readCondition(reader: SymbolReader, node: SyntaxNode): [name: string, type: Expr][] {
  if (node.type === 'boolean_operator' && node.has('and')) {
    const first = readCondition(reader, node.first!)
    return [...first, ...reader.narrowing(first, () => readCondition(reader, node.last!))]
  }
  const [subject, kinds] =
    lastWordOf(node.get('function')) === 'isinstance' ? (node.get('arguments')?.children ?? []) : []
  if (subject?.type !== 'identifier' || !kinds) return reader.besides([node], [])
  return reader.besides(
    [subject],
    [[subject.text, either(reader.types(kinds.type === 'tuple' ? kinds.children : [kinds]))]],
  )
}

const readComprehension: ReadRule = (reader, node) =>
  reader.inBlock(() => {
    const [body, ...clauses] = node.children
    for (const clause of clauses) {
      if (clause.type !== 'for_in_clause') reader.value(clause)
      else {
        // The first iterable is read outside, so it may have the variable's name.
        const outer = clause === clauses[0] ? reader.symbols.scopes[reader.scope]!.parent : reader.scope
        const items = reader.inScope(outer, () => either(clause.all('right').map((right) => reader.value(right))))
        bindTarget(reader, clause.get('left'), clause, node.start, itemOf(items))
      }
    }
    return body?.type === 'pair'
      ? builtin('dict', reader.value(body.first), reader.value(body.last))
      : builtin('list', reader.value(body))
  })

export const symbolGrammar: SymbolGrammar = {
  types: annotationRules,
  values: {
    ...bindingRules,
    ...forEach('parenthesized_expression await type', readFirst),
    ...forEach('string concatenated_string', readAs('str')),
    ...forEach('integer float true false comparison_operator not_operator', readAs('int')),
    ...forEach('list_comprehension set_comprehension dictionary_comprehension generator_expression', readComprehension),
    ...forEach('tuple expression_list', (reader, node) => ({
      is: 'tuple',
      parts: node.children.map((part) => reader.value(part)),
    })),
    ...forEach('list set', (reader, node) => builtin('list', anyOf(node.children.map((item) => reader.value(item))))),
    none: readNothing,
    call: readCall,
    return_statement: readReturn,
    class_definition: readClass,
    function_definition: (reader, node) => readFunction(reader, node),
    lambda: (reader, node, expected) => readFunction(reader, node, [], expected),
    identifier: (reader, node) => reader.variable(node, 'any'),
    ...forEach('if_statement elif_clause', (reader, node) => {
      reader.narrowing(readCondition(reader, node.get('condition')!), () => reader.value(node.get('consequence')))
      reader.values(node.all('alternative'))
    }),
    attribute(reader, node) {
      const [object, name] = [reader.value(node.get('object')), node.get('attribute')!]
      return name.text === '__class__' ? { is: 'class', of: object } : reader.mention(name, object, 'any')
    },
    decorated_definition(reader, node) {
      const decorators = node.children.filter(({ type }) => type === 'decorator').map(({ first }) => first!)
      const definition = node.get('definition')!
      reader.values(decorators)
      if (definition.type !== 'function_definition') return reader.value(definition)
      return readFunction(
        reader,
        definition,
        decorators.map((one) => lastWordOf(one.get('function') ?? one)),
      )
    },
    dictionary(reader, node) {
      const values = node.children.map((pair) =>
        pair.type === 'pair' ? reader.besides([pair.first!], reader.value(pair.last)) : reader.value(pair),
      )
      return builtin('dict', UNKNOWN, anyOf(values))
    },
    subscript(reader, node) {
      const [object, index] = [reader.value(node.first), node.get('subscript')]
      reader.values(node.all('subscript'))
      if (index?.type === 'slice') return object
      // `Box[int]` is still the class.
      if (/^[A-Z][a-z]/.test(lastWordOf(node.first))) return either([object, UNKNOWN])
      const item = resultOf(object, '__getitem__')
      return index?.type === 'integer' ? either([memberOf(object, index.text), item]) : item
    },
    boolean_operator: (reader, node) => either(node.children.map((side) => reader.value(side))),
    conditional_expression: (reader, node) =>
      either(node.children.map((part) => reader.value(part)).filter((_, at) => at !== 1)),
    binary_operator(reader, node) {
      const [left] = node.children.map((side) => reader.value(side))
      if (left?.is === 'builtin') return left.name === 'int' ? UNKNOWN : left
      const method = (
        { '+': '__add__', '-': '__sub__', '*': '__mul__', '/': '__truediv__', '|': '__or__', '&': '__and__' } as Record<
          string,
          string
        >
      )[node.tokens[0] ?? '']
      return left && method ? resultOf(left, method) : UNKNOWN
    },
    yield(reader, node) {
      const value = reader.value(node.first)
      reader.frame.yields.push(node.has('from') ? itemOf(value) : value)
    },
  },
}
