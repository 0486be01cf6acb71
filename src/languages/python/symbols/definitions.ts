import { UNKNOWN, type Declaration, type Expr, type DeclaredParameter } from '../../../syntax/symbols/model.js'
import type { SymbolReader } from '../../../syntax/symbols/reader.js'
import { basesIn, builtin, declared, either } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { lastWordOf } from './annotations.js'
import { bindName, itemOf } from './bindings.js'

const ON_THE_CLASS = /^(?:__new__|__init_subclass__|__class_getitem__)$/

/** `decorators` are the last words of those above it. */
export function readFunction(
  reader: SymbolReader,
  node: SyntaxNode,
  decorators: readonly string[] = [],
  expected?: Expr,
): Expr {
  const name = node.get('name')
  const has = (pattern: RegExp): boolean => decorators.some((decorator) => pattern.test(decorator))
  const { owner } = reader.frame
  const isMethod = name !== undefined && owner?.members === reader.scope && !has(/^staticmethod$/)
  const symbol = name ? bindName(reader, 'function', name, node, node.end) : reader.declare('function', undefined, node)
  Object.assign(symbol, {
    isGetter: has(/property$|^(?:setter|deleter|getter)$/),
    isConstructor: isMethod && symbol.name === '__init__',
    isInjected: has(/^fixture$/),
  })
  const instance: Expr = isMethod ? { is: 'self', of: declared(owner) } : reader.frame.self
  const self: Expr =
    isMethod && (has(/^classmethod$/) || ON_THE_CLASS.test(symbol.name)) ? { is: 'class', of: instance } : instance
  // Defaults and annotations are read where the function stands.
  const taken = inTypeScope(reader, node, symbol, () => {
    symbol.type = reader.annotation(node.get('return_type'))
    return (node.get('parameters')?.children ?? []).flatMap((parameter) => readParameter(reader, parameter))
  })
  symbol.parameters = taken
    .slice(Number(isMethod))
    .map(({ type, isOptional, gatherer }) => ({ type, isOptional, isRest: gatherer !== undefined }))
  reader.inFunction(symbol, self, () => {
    Object.assign(reader.frame, { outerNames: new Set(), blockEnd: reader.positionOf(node.end) })
    taken.forEach(({ name: parameter, type, gatherer }, position) => {
      const given: Expr =
        isMethod && position === 0 ? self : expected ? { is: 'parameter', of: expected, position } : UNKNOWN
      bindName(
        reader,
        'variable',
        parameter,
        parameter,
        node.start,
        gatherer
          ? { value: builtin(gatherer, ...(gatherer === 'dict' ? [UNKNOWN] : []), type ?? UNKNOWN) }
          : { type, value: given },
      )
      if (has(/^fixture$/) || symbol.name.startsWith('test')) reader.mention(parameter, undefined, 'any', 'parameter')
    })
    const body = node.get('body')
    if (name) reader.values(body?.children)
    else reader.frame.returns.push(reader.value(body))
    if (reader.frame.yields.length > 0) symbol.value = builtin('Iterator', either(reader.frame.yields))
  })
  const result = symbol.type ? 'type' : 'value'
  if (has(/contextmanager$/)) symbol[result] = builtin('ContextManager', itemOf(symbol[result] ?? UNKNOWN))
  return declared(symbol)
}

interface NamedParameter extends Omit<DeclaredParameter, 'isRest'> {
  name: SyntaxNode
  /** What gathers the further arguments. */
  gatherer?: 'list' | 'dict'
}

function readParameter(reader: SymbolReader, node: SyntaxNode): NamedParameter[] {
  const inner = node.get('name') ?? (node.type === 'typed_parameter' ? node.first! : node)
  const gatherer =
    inner.type === 'list_splat_pattern' ? 'list' : inner.type === 'dictionary_splat_pattern' ? 'dict' : undefined
  const name = gatherer ? inner.first : inner
  const type = reader.annotation(node.get('type'))
  reader.value(node.get('value'))
  return name?.type === 'identifier' ? [{ name, type, gatherer, isOptional: node.get('value') !== undefined }] : []
}

/** For `def name[T]` and `class Name[T]`. */
function inTypeScope<Result>(reader: SymbolReader, node: SyntaxNode, symbol: Declaration, read: () => Result): Result {
  const parameters = node.get('type_parameters')?.children
  if (!parameters) return read()
  return reader.inBlock(() => {
    symbol.typeParameters = parameters.map(({ first }) => {
      const isBounded = first?.type === 'constrained_type'
      return declared(
        reader.declare('typeParameter', isBounded ? first.first : first, node, {
          type: isBounded ? reader.type(first.last) : undefined,
        }),
      )
    })
    return read()
  })
}

export function readClass(reader: SymbolReader, node: SyntaxNode): void {
  const symbol = bindName(reader, 'type', node.get('name')!, node, node.end)
  const written = node.get('superclasses')?.children ?? []
  inTypeScope(reader, node, symbol, () => {
    const bases = written.flatMap((base) => {
      if (base.type === 'keyword_argument') return reader.besides(base.all('value'), [])
      return { name: lastWordOf(base.get('value') ?? base), type: reader.type(base) }
    })
    const isMarker = ({ name }: { name: string }): boolean => /^(?:Generic|Protocol|ABC|object)$/.test(name)
    const argsOf = ({ type }: { type: Expr }): Expr[] => (type.is === 'instance' ? (type.args ?? []) : [])
    const listed = bases.filter(isMarker).flatMap(argsOf)
    symbol.typeParameters ??= listed.length > 0 ? listed : bases.flatMap(argsOf)
    symbol.bases = bases.filter((base) => !isMarker(base)).flatMap(({ type }) => basesIn(type))
    symbol.isInterface = bases.some(({ name }) => name === 'Protocol')
    reader.inMembers(symbol, () =>
      reader.inFrame(
        { owner: symbol, self: UNKNOWN, outerNames: undefined, blockEnd: reader.positionOf(node.end) },
        () => reader.values(node.get('body')?.children),
      ),
    )
  })
}
