import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'
import { ALL_NAMES, type StatementRole } from '../../syntax/structure/model.js'
import type { StructureRules } from '../shared/structure.js'
import { FUNCTION, hasEarlyError } from './early-errors.js'
import { repaired } from './symbols/repairs.js'
import { placeNamed } from './tests/reporters/places.js'

/** Comments that a compiler, a bundler or a runner obeys. */
const DIRECTIVE =
  /^\/\/\/ ?<|[@#]__[A-Z_]+__|@(?:ts-|jsx|flow|noflow|(?:jest|vitest)-environment|vite-ignore|module-tag|ngInject|swagger|openapi)|webpack[A-Z]|sourceMappingURL|\$Expect|[\s*]#(?:if|ifdef|ifndef|else|endif)\b|\b(?:istanbul|[cv]8) ignore/
const LONGEST_IMPORT = 100
const CLASS = /^(?:abstract_)?class(?:_declaration)?$/
const ERASED = /^(?:(?:interface|type_alias|ambient)_declaration|function_signature)$/
/** What may run other code. */
const RUNS = /^(?:(?:call|new|await|assignment|augmented_assignment|update)_expression|decorator|jsx_\w*element)$/
/** Built-in functions that do nothing but give a value. */
const PURE = /^(?:Symbol(?:\.for)?|(?:Weak)?(?:Map|Set)|RegExp|Object\.(?:create|freeze)|Promise\.resolve)$/

export const structureRules: StructureRules = {
  wasmOf: (path) => (/\.[cm]?ts$/i.test(path) ? 'typescript' : /\.(?:[cm]?js|[jt]sx)$/i.test(path) ? 'tsx' : undefined),
  repaired,
  isMalformed: hasEarlyError,
  names: { come: 'by import', dynamic: ['eval'] },
  typeCheckers: /\bts-(?:jest|node|mocha)\b|jest-preset-angular|\btsc\b[^\n"]{0,80}&& ?(?:node|mocha|jest|ava)\b/,
  placesOf: ({ name, key }) => (name === 'constructor' ? [name, key.split('.').at(-2)!] : [name]).map(placeNamed),
  timeOf(text, { line }) {
    const lines = text.split('\n', line).slice(-LONGEST_IMPORT)
    const first =
      lines.findLast((each) => !/^\s*(?:(?:type )?[\w$]+(?: as [\w$]+)?,|\/\/.*|\} from .*|)$/.test(each)) ?? ''
    if (
      !/^(?:import|export) (?:type )?[\w${*"']/.test(first) ||
      /^export (?:const|let|function|async|default|class)\b/.test(first)
    )
      return undefined
    return /^\w+ type (?!from\b)/.test(first) ? 'never' : 'load'
  },
  hasOptionalSemicolons: true,
  hasEqualQuotes: true,
  qualifierField: 'object',
  commentsIn: () => (node) => (node.type === 'comment' ? (DIRECTIVE.test(node.text) ? 'code' : 'remark') : undefined),
  rolesOf(node) {
    const source = node.get('source')?.text.slice(1, -1)
    if (source !== undefined) return importsIn(node, source)
    if (node.type !== 'export_statement') return declared(node)?.map((role) => ({ ...role, isPrivate: true }))
    const list = node.ofType('export_clause')[0]
    if (list) return listed(list).map(([taken, name]) => ({ kind: 'declaration', names: [name], taken }))
    const [declaration, value] = [node.get('declaration'), node.get('value')]
    const roles = declaration ? declared(declaration) : value && [roleOf(value, [])]
    if (node.ofType('decorator').length > 0) return undefined
    return node.ofType('default').length > 0
      ? roles?.map((role) => ({ ...role, names: [...role.names, 'default'] }))
      : roles
  },
  functionAt(node) {
    // What is exported here is the function, so that `export` is no code outside of it.
    const own = node.type === 'export_statement' ? node.get('declaration') : node
    if (!own || !FUNCTION.test(own.type) || (own === node && node.field === 'declaration')) return undefined
    const name = nameOf(own)
    const outside = [...own.ofType('decorator'), ...node.ofType('default')]
    return name === undefined ? undefined : { name, outside }
  },
  ownerAt: (node) => (CLASS.test(node.type) || node.type === 'object' ? (nameOf(node) ?? '') : undefined),
}

/** The name that the engine gives a function or a class: its own, or that of what it is given to. */
function nameOf(node: ConcreteNode): string | undefined {
  const holder = node.field === 'value' ? node.parent : undefined
  const name = node.get('name') ?? holder?.get('name') ?? holder?.get('key') ?? holder?.get('property')
  return name?.type.endsWith('identifier') ? name.text : undefined
}

/** Each name of a list in braces, as it is taken and as it is bound. */
function listed(list: ConcreteNode): [taken: string, name: string][] {
  const textOf = (name: ConcreteNode): string => name.text.replace(/^["']|["']$/g, '')
  return list
    .ofType('import_specifier', 'export_specifier')
    .map((each) => [textOf(each.get('name')!), textOf(each.get('alias') ?? each.get('name')!)])
}

function importsIn(node: ConcreteNode, specifier: string): StatementRole[] | undefined {
  const parts = (node.ofType('import_clause')[0] ?? node).children
  const bindings = parts.flatMap((part): [string, string][] => {
    if (part.type === 'identifier') return [['default', part.text]]
    if (part.type.startsWith('namespace_')) return [[ALL_NAMES, part.children.at(-1)!.text]]
    return part.type === '*' ? [[ALL_NAMES, ALL_NAMES]] : listed(part)
  })
  if (bindings.length === 0 || node.ofType('import_attribute').length > 0) return undefined
  const kind = node.ofType('type').length > 0 ? 'types' : 'import'
  return bindings.map(([taken, name]) => ({ kind, names: [name], specifier, taken }))
}

function declared(node: ConcreteNode): StatementRole[] | undefined {
  const name = node.get('name')?.text
  if (ERASED.test(node.type)) {
    const own = name ?? node.children[1]?.get('name')?.text
    // `declare global` and `declare module` add to what any file may see.
    return [{ kind: 'types', names: [own === undefined || /^["']/.test(own) ? ALL_NAMES : own] }]
  }
  if (name !== undefined && (FUNCTION.test(node.type) || CLASS.test(node.type) || node.type === 'enum_declaration'))
    return [roleOf(node, [name])]
  const names = node.ofType('variable_declarator').flatMap((each) => each.get('name')!.within())
  return names.length > 0
    ? [
        roleOf(
          node,
          names.filter(({ type }) => /identifier(?:_pattern)?$/.test(type)).map(({ text }) => text),
        ),
      ]
    : undefined
}

function roleOf(node: ConcreteNode, names: string[]): StatementRole {
  const isDeferred = (part: ConcreteNode): boolean =>
    (FUNCTION.test(part.parent!.type) && part.type !== 'decorator' && part.type !== 'computed_property_name') ||
    (part.field === 'value' &&
      part.parent!.type.endsWith('field_definition') &&
      part.parent!.ofType('static').length === 0)
  const runs = (part: ConcreteNode): boolean =>
    RUNS.test(part.type) && !PURE.test((part.get('function') ?? part.get('constructor'))?.text ?? '')
  const parts = node.within(isDeferred)
  const reads = parts.flatMap(({ type, text }) =>
    /^(?:shorthand_property_)?identifier$/.test(type) && !(text in globalThis) ? text : [],
  )
  return { kind: parts.some(runs) ? 'effect' : 'declaration', names, reads }
}
