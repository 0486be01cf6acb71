import { UNKNOWN, type Declaration, type DeclarationKind, type Expr } from '../../../syntax/symbols/model.js'
import { forEach, type ReadRule, type ReadRules, type SymbolReader } from '../../../syntax/symbols/reader.js'
import { memberOf, resultOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { lastWordOf } from './annotations.js'

/** Binds a name from the offset `from` on. It replaces earlier bindings as far as its block reaches. */
export function bindName(
  reader: SymbolReader,
  kind: DeclarationKind,
  name: Word,
  whole: SyntaxNode,
  from: number,
  details: Partial<Declaration> = {},
): Declaration {
  return reader.declare(kind, name, whole, { from: reader.positionOf(from), until: reader.frame.blockEnd, ...details })
}

export function itemOf(iterable: Expr): Expr {
  return resultOf(resultOf(iterable, '__iter__'), '__next__')
}

/** Binds what stands left of `=`, or after `for` or `as`. */
export function bindTarget(
  reader: SymbolReader,
  target: SyntaxNode | undefined,
  whole: SyntaxNode,
  from: number,
  value: Expr | undefined,
  type?: Expr,
): void {
  const { owner, self, outerNames } = reader.frame
  if (!target) return
  if (target.type === 'identifier') {
    reader.frame.narrowed?.delete(target.text)
    if (outerNames?.has(target.text)) reader.mention(target, undefined, 'any')
    else bindName(reader, 'variable', target, whole, from, { value, type })
  } else if (/^(?:pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(target.type)) {
    const isShifted = target.children.some(({ type: part }) => part.includes('splat'))
    target.children.forEach((part, position) =>
      bindTarget(reader, part, whole, from, value && !isShifted ? memberOf(value, String(position)) : UNKNOWN),
    )
  } else if (/^(?:as_pattern_target|list_splat_pattern|parenthesized_expression)$/.test(target.type)) {
    bindTarget(reader, target.first, whole, from, value)
  } else {
    reader.value(target)
    const isOwn =
      self !== UNKNOWN && /^(?:self|cls)$/.test(lastWordOf(target.get('object'))) && target.first!.type === 'identifier'
    if (isOwn && owner && target.type === 'attribute')
      reader.declare('variable', target.get('attribute'), whole, {
        scope: owner.members,
        value,
        type,
        isAssigned: type ? undefined : true,
      })
  }
}

/** The names in `__all__` stand in quotes, and are references all the same. */
function readExports(reader: SymbolReader, list: SyntaxNode | undefined): Expr {
  for (const item of list?.children ?? []) {
    if (item.type === 'string')
      reader.mention({ text: item.text.slice(1, -1), start: item.start + 1 }, undefined, 'any', 'import')
    else if (/^(?:list|tuple)$/.test(item.type)) readExports(reader, item)
    else reader.value(item)
  }
  return UNKNOWN
}

const readAssignment: ReadRule = (reader, node) => {
  const [left, right] = [node.get('left')!, node.get('right')]
  if (left.text === '__all__') return readExports(reader, right)
  const isAlias = /\bTypeAlias\b/.test(node.get('type')?.text ?? '')
  if (left.type === 'identifier' && right && isAlias) {
    bindName(reader, 'alias', left, node, node.end).type = reader.type(right)
    return UNKNOWN
  }
  if (right?.type === 'call' && lastWordOf(right.get('function')) === 'TypeVar') {
    const args = right.get('arguments')?.children ?? []
    const types = reader.types(args.slice(1).map((argument) => argument.get('value') ?? argument))
    reader.value(right.get('function'))
    bindName(reader, 'typeParameter', left, node, node.end).type =
      types[args.findIndex((argument) => argument.get('name')?.text === 'bound') - 1]
    return UNKNOWN
  }
  const type = reader.annotation(node.get('type'))
  const value = right && reader.value(right, type)
  bindTarget(reader, left, node, node.end, value, /\bFinal$/.test(node.get('type')?.text ?? '') ? undefined : type)
  return value
}

function readLoop(reader: SymbolReader, node: SyntaxNode): void {
  const right = node.get('right')
  const items = reader.value(right)
  const item = node.has('async') ? resultOf(resultOf(items, '__aiter__'), '__anext__') : itemOf(items)
  reader.inFrame({ blockEnd: reader.positionOf(node.end) }, () =>
    bindTarget(reader, node.get('left'), node.get('left')!, right?.end ?? node.start, item),
  )
  reader.values(node.children.filter(({ field }) => field !== 'left' && field !== 'right'))
}

const readImport: ReadRule = (reader, node) => {
  const from = node.get('module_name')
  const source: Expr | undefined = from && { is: 'module', specifier: from.text.replace(/[\s\\]/g, '') }
  if (source && node.find('wildcard_import')) reader.importAll(source)
  for (const taken of node.all('name')) {
    const [path, alias] = [taken.get('name') ?? taken, taken.get('alias')]
    const value = source
      ? reader.mention(path, source, 'any', 'import')
      : ({ is: 'module', specifier: (alias ? path : path.first!).text } as const)
    bindName(reader, 'import', alias ?? path.first!, taken, node.end, { value })
  }
}

export const bindingRules: ReadRules = {
  assignment: readAssignment,
  augmented_assignment: (reader, node) =>
    node.first?.text === '__all__' ? readExports(reader, node.last) : reader.besides(node.children, UNKNOWN),
  for_statement: readLoop,
  import_statement: readImport,
  import_from_statement: readImport,
  future_import_statement: () => UNKNOWN,
  block(reader, node) {
    reader.inFrame({ blockEnd: reader.positionOf(node.end) }, () => reader.values(node.children))
  },
  named_expression(reader, node) {
    const value = reader.value(node.get('value'))
    bindTarget(reader, node.get('name'), node, node.end, value)
    return value
  },
  with_statement(reader, node) {
    for (const item of node.find('with_clause')?.children ?? []) {
      const named = item.first?.type === 'as_pattern' ? item.first : undefined
      const manager = reader.value(named ? named.first : item.first)
      bindTarget(
        reader,
        named?.get('alias'),
        item,
        item.end,
        resultOf(manager, node.has('async') ? '__aenter__' : '__enter__'),
      )
    }
    reader.values(node.get('body')?.children)
  },
  except_clause(reader, node) {
    const named = node.find('as_pattern')
    const caught = named?.first
    const type = caught && {
      is: 'either' as const,
      options: reader.types(caught.type === 'tuple' ? caught.children : [caught]),
    }
    reader.inFrame({ blockEnd: reader.positionOf(node.end) }, () =>
      bindTarget(reader, named?.get('alias'), node, named?.end ?? 0, type),
    )
    reader.values(node.children.filter((child) => child !== named))
  },
  ...forEach('global_statement nonlocal_statement', (reader, node) => {
    for (const name of node.children) reader.frame.outerNames?.add(name.text)
    reader.values(node.children)
  }),
  type_alias_statement(reader, node) {
    const name = node.get('left')!.first!
    bindName(reader, 'alias', name.first ?? name, node, node.start).type = reader.type(node.get('right'))
  },
  // In a pattern of `case`, a lone name is bound, and a dotted one or that of a class is read.
  dotted_name(reader, node) {
    if (node.children.length === 1) {
      bindTarget(reader, node.first, node, node.end, UNKNOWN)
      return
    }
    return readDotted(reader, node)
  },
  class_pattern(reader, node) {
    readDotted(reader, node.first!)
    reader.values(node.children.slice(1))
  },
  keyword_pattern(reader, node) {
    reader.mention(node.first!, UNKNOWN, 'any', 'key')
    reader.values(node.children.slice(1))
  },
}

function readDotted(reader: SymbolReader, node: SyntaxNode): Expr | undefined {
  return node.children.reduce<Expr | undefined>((of, name) => reader.mention(name, of, 'any'), undefined)
}
