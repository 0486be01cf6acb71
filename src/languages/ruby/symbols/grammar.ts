import {
  CONSTRUCTOR,
  NOTHING,
  UNKNOWN,
  type Declaration,
  type Expr,
  type Mention,
} from '../../../syntax/symbols/model.js'
import {
  forEach,
  readNothing,
  type ReadRule,
  type SymbolGrammar,
  type SymbolReader,
} from '../../../syntax/symbols/reader.js'
import { asBase, declared, either, instanceOf, memberOf, type Word } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { joinedName } from '../../shared/declared-names.js'

const isConstant = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === 'constant' || node?.type === 'scope_resolution'
const pathOf = (node: SyntaxNode | undefined): string => node?.text.replace(/^::/, '').replaceAll('::', '.') ?? ''
const wordOfSymbol = ({ text, start }: SyntaxNode): Word => ({ text: text.slice(1), start: start + 1 })
const receiverIn = (owner: Declaration): Expr => ({ is: 'self', of: declared(owner) })

/** `A::B` is the `B` of whichever module around it has an `A`. */
function readConstant(reader: SymbolReader, node: SyntaxNode): Mention {
  const [scope, name = node] = [node.get('scope'), node.get('name')]
  if (scope && !isConstant(scope)) return reader.mention(name, reader.besides([scope], UNKNOWN), 'any')
  if (scope) readConstant(reader, scope)
  const around = node.text.startsWith('::') ? [''] : [...(reader.frame.nesting ?? []), '']
  return reader.mention(name, {
    is: 'module',
    specifier: around.map((outer) => joinedName(outer, pathOf(scope))).join(' '),
  })
}

function readType(
  reader: SymbolReader,
  name: SyntaxNode,
  whole: SyntaxNode,
  base: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
): void {
  const { nesting = [] } = reader.frame
  const [scope, own = name] = [name.get('scope'), name.get('name')]
  if (isConstant(scope)) readConstant(reader, scope)
  // In `module A`, `class A::B` names the same `A`.
  const isFromTop =
    name.text.startsWith('::') ||
    (scope !== undefined && `${pathOf(scope)}.`.startsWith(`${nesting.at(-1)?.split('.')[0] ?? ''}.`))
  const namespace = joinedName(isFromTop ? '' : (nesting[0] ?? ''), pathOf(scope))
  const symbol = reader.declare('type', own, whole, { namespace, isPartial: true })
  symbol.bases = base ? [asBase(instanceOf(reader.value(base)))] : []
  const frame = {
    self: { is: 'class', of: receiverIn(symbol) } as const,
    owner: symbol,
    nesting: [joinedName(namespace, own.text), ...nesting],
    subject: undefined,
  }
  reader.inFrame(frame, () => reader.inMembers(symbol, () => reader.value(body)))
}

function bind(reader: SymbolReader, target: SyntaxNode, value: Expr, isNew = false): void {
  const { owner, self } = reader.frame
  if (target.type === 'identifier') {
    if (!isNew && localNamed(reader, target.text)) {
      reader.mention(target)
      reader.assign(target.text, value)
    } else reader.local(target, target, target.start, { value })
  } else if (target.type === 'instance_variable' && owner) {
    reader.mention(target, self)
    reader.declare('variable', target, target, { value, isAssigned: true, scope: owner.members })
  } else if (target.type === 'call') reader.mention(target.get('method')!, reader.value(target.get('receiver')))
  else if (/^(?:left_assignment_list|destructured_\w+|rest_assignment)$/.test(target.type))
    for (const part of target.children) bind(reader, part, UNKNOWN, isNew)
  else reader.value(target)
}

/** A method sees no variable of the code around it. */
function localNamed(reader: SymbolReader, name: string): boolean {
  const { scopes } = reader.symbols
  const home = reader.variableNamed(name)?.scope
  let { scope } = reader
  while (home !== undefined && scope !== home && scopes[scope]!.kind === 'block') scope = scopes[scope]!.parent
  return scope === home
}

function readParameters(reader: SymbolReader, list: SyntaxNode | undefined): void {
  for (const parameter of list?.children ?? []) {
    const given = parameter.get('value')
    bind(reader, parameter.get('name') ?? parameter, given ? either([reader.value(given), UNKNOWN]) : UNKNOWN, true)
  }
}

const readMethod: ReadRule = (reader, node) => {
  const { owner, subject } = reader.frame
  const object = node.get('object')
  const name = node.get('name')!.first ?? node.get('name')!
  const isOwn = !object || object.type === 'self' || object.text === owner?.name
  // `subject` is set within `class << self`.
  const isStatic = object !== undefined || subject !== undefined
  const scope = owner && isOwn && reader.symbols.scopes[reader.scope]!.kind === 'members' ? owner.members : undefined
  const isConstructor = name.text === 'initialize' && scope !== undefined
  if (object) reader.value(object)
  const declare = (): void => {
    const symbol = reader.declare('function', name, node, { isStatic, isConstructor })
    const self =
      scope === undefined ? UNKNOWN : isStatic ? ({ is: 'class', of: receiverIn(owner!) } as const) : receiverIn(owner!)
    reader.inFunction(symbol, self, () => {
      readParameters(reader, node.get('parameters'))
      reader.frame.returns.push(reader.value(node.get('body')))
    })
  }
  // A method in a block belongs to whatever runs that block.
  if (scope === undefined && reader.scope !== 0)
    reader.inMembers(reader.declare('type', undefined, node, { isLiteral: true }), declare)
  else declare()
}

/** The calls in the body of a class that add to it. Gives whether it was one of them. */
function readClassMacro(reader: SymbolReader, method: string, args: readonly SyntaxNode[]): boolean {
  const { owner, subject } = reader.frame
  if (owner?.members !== reader.scope) return false
  if (/^(?:include|prepend|extend)$/.test(method) && args.every(isConstant)) {
    owner.bases!.unshift(...args.map((arg) => asBase(instanceOf(readConstant(reader, arg)))))
    return true
  }
  if (!/^attr_(?:reader|accessor|writer)$/.test(method)) return false
  for (const name of args.filter(({ type }) => type === 'simple_symbol'))
    reader.declare('function', wordOfSymbol(name), name, {
      isStatic: subject !== undefined,
      value: memberOf(receiverIn(owner), `@${name.text.slice(1)}`),
    })
  return true
}

/** Without a receiver, a method is one of `self`, or else one at the top of the file. */
function calleeOf(reader: SymbolReader, method: SyntaxNode): Mention {
  return reader.mention(method, reader.frame.owner ? reader.frame.self : undefined, 'function')
}

const readCall: ReadRule = (reader, node) => {
  const [receiver, method, block] = [node.get('receiver'), node.get('method'), node.get('block')]
  const args = node.get('arguments')?.children ?? []
  if (!receiver && method && readClassMacro(reader, method.text, args)) return UNKNOWN
  // A symbol may name a method, as for `send` and for callbacks.
  for (const arg of args.map((each) => (each.type === 'block_argument' ? each.first : each)))
    if (arg?.type === 'simple_symbol') reader.mention(wordOfSymbol(arg), undefined, 'any', 'unsure')
  const of = receiver && reader.value(receiver)
  const isNew = method?.text === 'new' && (receiver ? isConstant(receiver) : reader.frame.self.is === 'class')
  if (isNew) reader.mention(method, of ?? reader.frame.self, 'function', 'call')
  if (isNew && !receiver)
    reader.mention({ text: CONSTRUCTOR, start: method.start }, reader.frame.self, 'function', 'call')
  const callee = isNew
    ? (of ?? reader.frame.self)
    : !method || method.type === 'super'
      ? UNKNOWN
      : of
        ? reader.mention(method, of, 'function')
        : calleeOf(reader, method)
  const call = Object.assign(reader.call(callee, args), { isNew })
  reader.value(block)
  return /^(?:freeze|dup|clone|tap)$/.test(method?.text ?? '') && of ? of : call
}

const readAssignment: ReadRule = (reader, node) => {
  const [left, right] = [node.get('left')!, node.get('right')!]
  if (!isConstant(left)) {
    const value = reader.value(right)
    bind(reader, left, value)
    return value
  }
  if (/^(?:(?:Struct|Class|Module)\.new|Data\.define)\b/.test(right.text)) {
    const base = right.text.startsWith('Class') ? right.get('arguments')?.first : right.get('receiver')
    readType(reader, left, node, base, right.get('block')?.get('body'))
    return UNKNOWN
  }
  const namespace = joinedName(reader.frame.nesting?.[0] ?? '', pathOf(left.get('scope')))
  return (reader.declare('variable', left.get('name') ?? left, node, { namespace, isStatic: true }).value =
    reader.value(right))
}

/** A body gives the value of its last statement. */
const readStatements: ReadRule = (reader, node) =>
  node.children
    .map((child) => [child, reader.value(child)] as const)
    .findLast(([{ type }]) => type !== 'ensure')?.[1] ?? NOTHING

export const symbolGrammar: SymbolGrammar = {
  types: {},
  values: {
    ...forEach('class module', (reader, node) =>
      readType(reader, node.get('name')!, node, node.get('superclass')?.first, node.get('body')),
    ),
    ...forEach('method singleton_method', readMethod),
    ...forEach('assignment operator_assignment', readAssignment),
    ...forEach('constant scope_resolution', readConstant),
    ...forEach('body_statement block_body parenthesized_statements then else begin', readStatements),
    ...forEach('block do_block lambda', (reader, node) =>
      reader.inBlock(() => {
        readParameters(reader, node.get('parameters'))
        reader.value(node.get('body'))
      }),
    ),
    ...forEach('if unless elsif conditional', (reader, node) =>
      either(node.children.map((part) => reader.value(part)).slice(1)),
    ),
    singleton_class: (reader, node) =>
      reader.inFrame({ subject: reader.value(node.get('value')) }, () => reader.value(node.get('body'))),
    call: readCall,
    identifier: (reader, node) =>
      localNamed(reader, node.text) ? reader.mention(node) : reader.call(calleeOf(reader, node), []),
    instance_variable: (reader, node) => reader.mention(node, reader.frame.self),
    self: (reader) => reader.frame.self,
    nil: readNothing,
    binary(reader, node) {
      const sides = node.children.map((side) => reader.value(side))
      return node.has('||') ? either(sides) : UNKNOWN
    },
    return(reader, node) {
      const values = node.first?.children.map((value) => reader.value(value)) ?? []
      reader.frame.returns.push(values.length > 1 ? UNKNOWN : (values[0] ?? NOTHING))
      return NOTHING
    },
    // `foo(total:)` passes the variable or the method of that name.
    pair(reader, node) {
      const key = node.get('key')!
      if (!node.get('value') && !localNamed(reader, key.text)) reader.call(calleeOf(reader, key), [])
      reader.values(node.children)
    },
    alias(reader, node) {
      const [name, original] = node.children.map((word) =>
        word.type === 'simple_symbol' ? wordOfSymbol(word) : word,
      ) as [Word, Word]
      const { owner } = reader.frame
      reader.mention(original, owner ? receiverIn(owner) : UNKNOWN, 'function')
      reader.declare('function', name, node)
    },
    exception_variable: (reader, node) => bind(reader, node.first!, UNKNOWN),
    for(reader, node) {
      bind(reader, node.get('pattern')!, UNKNOWN)
      reader.values(node.children.slice(1))
    },
  },
}
