import { UNKNOWN, type Declaration, type Expr, type Mention, type NameSpace } from '../../../syntax/symbols/model.js'
import { forEach, type ReadRule, type ReadRules, type SymbolReader } from '../../../syntax/symbols/reader.js'
import { asBase, builtin, declared, instanceOf } from '../../../syntax/symbols/writer.js'
import type { SyntaxNode } from '../../../syntax/tree-sitter/syntax-node.js'
import { joinedName, outwardFrom } from '../../shared/declared-names.js'

/** A name with the namespaces or classes before it, and its template arguments. */
export function readPath(
  reader: SymbolReader,
  node: SyntaxNode,
  space?: NameSpace,
  of?: Expr,
): { name: Mention; args?: Expr[] } {
  if (node.type === 'qualified_identifier') {
    const scope = node.get('scope')
    return readPath(
      reader,
      node.get('name')!,
      space,
      scope ? readPath(reader, scope, 'any', of).name : { is: 'module', specifier: '' },
    )
  }
  if (node.type.startsWith('dependent_')) return readPath(reader, node.first!, space, of)
  const args = node
    .get('arguments')
    ?.children.map((arg) => (arg.type === 'type_descriptor' ? reader.type(arg) : reader.besides([arg], UNKNOWN)))
  return { name: reader.mention(node.get('name') ?? node, of, space), args }
}

interface Declarator {
  name: SyntaxNode | undefined
  /** For a function. */
  signature: SyntaxNode | undefined
  value: SyntaxNode | undefined
}

/** Declarators nest around the name. The one next to it tells a function from a pointer to one. Pointers are read as what they point to. */
export function unwrap(reader: SymbolReader, outer: SyntaxNode | undefined): Declarator {
  let [name, signature] = [outer, undefined as SyntaxNode | undefined]
  const passed: SyntaxNode[] = []
  while (name?.type.endsWith('_declarator')) {
    if (!/^(?:parenthesized|attributed)/.test(name.type))
      signature = name.type.endsWith('function_declarator') ? name : undefined
    passed.push(name)
    name =
      name.get('declarator') ??
      name.children.find(({ type, field }) => !field && /declarator$|identifier$|_name$/.test(type))
  }
  for (const one of passed) {
    reader.values(one.all('size'))
    if (one !== signature) reader.inBlock(() => readParameters(reader, one.get('parameters')))
  }
  return { name, signature, value: outer?.get('value') }
}

export function readParameters(
  reader: SymbolReader,
  list: SyntaxNode | undefined,
): Pick<Declaration, 'parameters' | 'shape'> {
  const written = list?.children.filter(({ text }) => text !== 'void') ?? []
  const shape = written.map((parameter) => {
    const type = reader.type(parameter.get('type'))
    const { name } = unwrap(reader, parameter.get('declarator'))
    if (name) reader.local(name, name, name.start, { type })
    reader.values(parameter.all('default_value'))
    const spelled = (parameter.get('type')?.text ?? '')
      .replace(/<.{0,2000}>/s, '')
      .split(/::|struct /)
      .at(-1)!
    const marks = /^[&*]*/.exec(parameter.get('declarator')?.text ?? '')![0]
    // Outside a class, nothing overrides a function, and `T&` is another overload than `const T&`.
    if (reader.frame.owner && reader.typeVariablesInScope().includes(spelled)) return '*'
    return (marks && parameter.find('type_qualifier') ? 'const ' : '') + spelled + marks
  })
  // Conversions are not known, so only the count of the arguments chooses among overloads.
  const parameters = written.map(({ type }) => ({
    isOptional: type.startsWith('optional'),
    isRest: type.startsWith('variadic'),
  }))
  return { parameters: list?.has('...') ? [...parameters, { isRest: true }] : parameters, shape }
}

function placeOf(reader: SymbolReader, node: SyntaxNode): Pick<Declaration, 'namespace' | 'isStatic'> {
  const isStatic = node.children.some(({ type, text }) => type === 'storage_class_specifier' && text === 'static')
  return isAtTop(reader) ? { namespace: reader.frame.nesting?.[0] ?? '' } : { isStatic }
}

function isAtTop({ symbols, scope }: SymbolReader): boolean {
  return symbols.scopes[scope]!.kind === 'module'
}

function readTemplateParameters(reader: SymbolReader): Expr[] | undefined {
  const list = reader.frame.template
  reader.frame.template = undefined
  return list?.children.map((parameter) => {
    const name = parameter.get('name') ?? parameter.find('type_identifier')
    if (parameter.type.includes('type_parameter'))
      return declared(reader.declare('typeParameter', name, parameter, { type: UNKNOWN }))
    const { name: variable } = unwrap(reader, parameter.get('declarator'))
    if (variable) reader.local(variable, variable, 0, { type: reader.type(parameter.get('type')) })
    return UNKNOWN
  })
}

function readFunction(
  reader: SymbolReader,
  node: SyntaxNode,
  { name, signature }: Declarator,
  body: SyntaxNode | undefined,
): void {
  const { owner } = reader.frame
  const isMember = owner?.members === reader.scope
  const word = name!.get('name') ?? name!
  const isPrototype = !body && node.type !== 'function_definition' && node.get('default_value')?.text !== '0'
  // A prototype at the top only announces a function, whose definition is the symbol.
  if (isPrototype && !isMember) reader.mention(word, undefined, 'function')
  const symbol = reader.declare('function', isPrototype && !isMember ? undefined : word, node, {
    ...placeOf(reader, node),
    isPrototype,
    isConstructor: isMember && word.text === (owner.label ?? owner.name),
  })
  reader.inFunction(symbol, reader.frame.self, () => {
    symbol.typeParameters = readTemplateParameters(reader)
    Object.assign(symbol, readParameters(reader, signature!.get('parameters')))
    const result = signature!.find('trailing_return_type')?.first ?? node.get('type')
    symbol.type = result && !result.type.startsWith('placeholder') ? reader.type(result) : undefined
    for (const initializer of node.find('field_initializer_list')?.children ?? []) {
      readPath(reader, initializer.first!)
      reader.values(initializer.children.slice(1))
    }
    reader.value(body)
  })
}

/** `void Shape::grow() {…}` adds to a class that is declared elsewhere. */
function inOwnerOf(
  reader: SymbolReader,
  node: SyntaxNode,
  qualified: SyntaxNode,
  read: (name: SyntaxNode) => void,
): void {
  let [name, type, label] = [qualified, undefined as Expr | undefined, '']
  const { template } = reader.frame
  reader.inBlock(() => {
    readTemplateParameters(reader)
    for (; name.type === 'qualified_identifier'; name = name.get('name')!) {
      const scope = name.get('scope')
      type = scope ? readPath(reader, scope, 'any', type).name : { is: 'module', specifier: '' }
      label = (scope?.get('name') ?? scope)?.text ?? ''
    }
  })
  const extension = reader.declare('extension', undefined, node, { type: instanceOf(type!), label })
  extension.bases = [extension.type!]
  reader.inFrame({ self: { is: 'self', of: extension.type! }, owner: extension, template }, () =>
    reader.inMembers(extension, () => read(name)),
  )
}

const readDefinition: ReadRule = (reader, node) => {
  const declarator = unwrap(reader, node.get('declarator'))
  const { name, signature } = declarator
  const body = node.get('body')
  // A macro may write the signature, as in `TEST(Cart, adds) {`, or stand for a loop.
  const isMacro = !node.get('type') && /^[A-Z][A-Z\d_]+$/.test(name?.text ?? '')
  if (!name || !signature || isMacro || reader.symbols.scopes[reader.scope]!.kind === 'block') {
    for (const part of node.children) if (part !== body) reader.unsure(part)
    reader.inFunction(reader.declare('function', undefined, node), UNKNOWN, () => reader.value(body))
  } else if (name.type === 'qualified_identifier')
    inOwnerOf(reader, node, name, (own) => readFunction(reader, node, { ...declarator, name: own }, body))
  else readFunction(reader, node, declarator, body)
}

const readDeclaration: ReadRule = (reader, node) => {
  // `REGISTER(run)->Times(3);` reads as a prototype.
  if (!node.get('type') && /^[A-Z][A-Z\d_]+ ?\(/.test(node.text) && isAtTop(reader)) return reader.unsure(node)
  const declarators = node.all('declarator').map((one) => unwrap(reader, one))
  const isLocal = !isAtTop(reader) && reader.frame.owner?.members !== reader.scope
  const written = node.get('type')
  const isFunction = ({ name, signature }: Declarator): boolean =>
    name !== undefined && signature !== undefined && !isLocal
  const type =
    declarators.some(isFunction) || written?.type.startsWith('placeholder') ? undefined : reader.type(written)
  // The members of a union without a name are those of the struct around it.
  if (declarators.length === 0 && type?.is === 'declared' && !written!.get('name'))
    reader.frame.owner?.bases?.push(type)
  for (const declarator of declarators) {
    const { name, signature, value = node.get('default_value') ?? node.get('value') } = declarator
    if (!name) continue
    if (name.type === 'qualified_identifier' || (!signature && node.text.startsWith('extern ')))
      reader.besides(value && [value], readPath(reader, name))
    else if (isFunction(declarator)) readFunction(reader, node, declarator, undefined)
    else {
      // In a body, `Lock lock(mutex);` makes a variable, and reads as a prototype.
      if (signature) reader.unsure(signature.get('parameters')!)
      if (type?.is === 'instance' && (signature ?? value?.type === 'argument_list'))
        reader.call(type.of, value?.children ?? []).isNew = true
      const given = value?.type === 'argument_list' && type?.is === 'instance' ? UNKNOWN : reader.value(value, type)
      if (isLocal) reader.local(name, node, name.start, { type, value: given })
      else reader.declare('variable', name, node, { ...placeOf(reader, node), type, value: given })
    }
  }
}

function readCompound(reader: SymbolReader, node: SyntaxNode, alias?: SyntaxNode): Expr {
  const [written = alias, body] = [node.get('name'), node.get('body')]
  if (!body) return written ? instanceOf(readPath(reader, written, 'type').name) : UNKNOWN
  let name = written
  while (name?.get('name')) name = name.get('name')
  const place = placeOf(reader, node)
  const symbol = reader.declare('type', name, node, { ...place, isLiteral: !name })
  const isPlainEnum = node.type === 'enum_specifier' && !node.has('class') && !node.has('struct')
  const declareItems = (details: Partial<Declaration>): void => {
    for (const item of body.children) {
      const items = item.type === 'enumerator' ? [item] : item.children.filter(({ type }) => type === 'enumerator')
      for (const one of items)
        reader.besides(
          one.all('value'),
          reader.declare('variable', one.get('name'), one, { ...details, type: declared(symbol), isStatic: true }),
        )
    }
  }
  // The items of a plain enum are names of the scope around it.
  if (isPlainEnum) declareItems(place)
  reader.inBlock(() => {
    symbol.typeParameters = readTemplateParameters(reader)
    symbol.bases = (node.find('base_class_clause')?.children ?? [])
      .filter(({ type }) => type !== 'access_specifier')
      .map((base) => asBase(reader.type(base)))
    reader.inFrame({ self: { is: 'self', of: declared(symbol) }, owner: symbol }, () =>
      reader.inMembers(symbol, () => {
        if (node.type !== 'enum_specifier') reader.values(body.children)
        else if (!isPlainEnum) declareItems({})
      }),
    )
  })
  return declared(symbol)
}

const readTypedef: ReadRule = (reader, node) => {
  const written = node.get('type')!
  const names = node.get('name')
    ? node.all('name')
    : node.all('declarator').flatMap((one) => unwrap(reader, one).name ?? [])
  const tag = written.get('name')?.text
  const isNamedHere = written.get('body') !== undefined && tag === undefined
  const place = placeOf(reader, node)
  const type = isNamedHere ? readCompound(reader, written, names[0]) : reader.type(written)
  // `typedef struct point point` adds no name.
  for (const name of names.slice(Number(isNamedHere)))
    if (name.text !== tag) reader.declare('alias', name, node, { ...place, type })
}

const readNamespace: ReadRule = (reader, node) => {
  // The names in an inline namespace, or in one without a name, are those of the one around it.
  const own = node.has('inline') ? '' : (node.get('name')?.text.replaceAll('::', '.') ?? '')
  const name = joinedName(reader.frame.nesting?.[0] ?? '', own)
  reader.inScope(reader.openScope('module'), () => {
    reader.useNamespaces(outwardFrom(name))
    reader.inFrame({ nesting: [name] }, () => reader.values(node.get('body')?.children))
  })
}

export const declarationRules: ReadRules = {
  ...forEach('declaration field_declaration', readDeclaration),
  ...forEach('type_definition alias_declaration', readTypedef),
  ...forEach('preproc_def preproc_function_def', (reader, node) => {
    const kind = node.type === 'preproc_def' ? 'variable' : 'function'
    reader.inScope(0, () => reader.declare(kind, node.get('name'), node, { namespace: '' }))
  }),
  function_definition: readDefinition,
  namespace_definition: readNamespace,
  friend_declaration: (reader, node) =>
    node.find('function_definition') ? reader.value(node.last) : reader.unsure(node),
  template_declaration: (reader, node) =>
    reader.inFrame({ template: node.get('parameters') }, () =>
      reader.values(node.children.filter(({ field }) => !field)),
    ),
  using_declaration(reader, node) {
    const path = node.last!
    if (node.has('namespace')) {
      reader.useNamespaces(
        outwardFrom(reader.frame.nesting?.[0] ?? '').map((outer) =>
          joinedName(outer, path.text.replace(/^::/, '').replaceAll('::', '.')),
        ),
      )
      return
    }
    const { name } = readPath(reader, path)
    name.role = 'import'
    if (reader.frame.owner?.members !== reader.scope)
      reader.declare('import', { text: name.name, start: path.end - name.name.length }, node, { value: name })
  },
}

export const typeRules: ReadRules = {
  ...forEach('type_identifier template_type qualified_identifier dependent_type', (reader, node) => {
    const { name, args } = readPath(reader, node, 'type')
    return instanceOf(name, args)
  }),
  ...forEach('struct_specifier class_specifier union_specifier enum_specifier', (reader, node) =>
    readCompound(reader, node),
  ),
  ...forEach('primitive_type sized_type_specifier', (_, node) => (node.text === 'void' ? UNKNOWN : builtin(node.text))),
  type_descriptor: (reader, node) => reader.type(node.get('type')),
  decltype: (reader, node) => reader.value(node.first),
}
