import { createRequire } from 'node:module'
import type { Node } from '@babel/types'
import type * as Yaml from 'yaml'
import { parseJsonDocument } from '../../../repo/config/json-document.js'
import { groupedBy } from '../../../util/collections.js'
import { isTable, type Table } from '../../../util/loose-values.js'
import { packageFile } from '../../../util/package-files.js'
import type * as Babel from './babel.js'

/** A value that only running the config could tell. */
export const COMPUTED = Symbol('computed')

/** A table has this key where it takes entries from something computed. */
const OPEN = '...'
const CHANGE =
  /(?<![\w$.])([\w$]+)(?:(?:\.([\w$]+)(?![\w$])|\[)[\w$.[\]'"]{0,200}?(?: [?|]{0,2}= |(?<=\.push|\.unshift)\()|, \{)/g
const LONGEST_CONFIG = 100_000
const MOST_STEPS = 20_000

/** Each parser takes longer to load than most questions take to answer. */
function load(specifier: string): unknown {
  return createRequire(packageFile('package.json'))(specifier)
}

/** The value under a key: undefined where it is surely not set. */
export function settingOf(config: unknown, ...keys: string[]): unknown {
  const [key, ...rest] = keys
  if (key === undefined || config === undefined) return config
  if (!isTable(config)) return COMPUTED
  return Object.hasOwn(config, key) ? settingOf(config[key], ...rest) : OPEN in config ? COMPUTED : undefined
}

/** What a config file says, as far as it can be told without running it. `known` has the values of imported names. */
export function readConfig(path: string, text: string, known: Table): unknown {
  if (text.length > LONGEST_CONFIG) return COMPUTED
  try {
    if (/\.jsonc?$/.test(path)) return parseJsonDocument(text).value ?? COMPUTED
    if (/\.ya?ml$/.test(path)) return (load('yaml') as typeof Yaml).parse(text) ?? {}
    return exportOf(text, known)
  } catch {
    // The runner will say what is wrong with it.
    return COMPUTED
  }
}

function exportOf(text: string, known: Table): unknown {
  const { body } = (load('./dist/babel.cjs') as typeof Babel).parse(text, {
    sourceType: 'unambiguous',
    plugins: ['typescript'],
  }).program
  const constants = new Map<string, Node>()
  let exported: Node | undefined
  for (const statement of body) {
    if (statement.type === 'ExportDefaultDeclaration') exported = statement.declaration
    if (statement.type === 'VariableDeclaration' && statement.kind === 'const')
      for (const { id, init } of statement.declarations)
        if (id.type === 'Identifier' && init) constants.set(id.name, init)
    if (statement.type === 'ExpressionStatement' && statement.expression.type === 'AssignmentExpression') {
      const { left, right } = statement.expression
      if (text.slice(left.start!, left.end!) === 'module.exports') exported = right
    }
  }
  // What is set in a constant later is not what it was declared as. Without a key, any part may be.
  const changed = groupedBy([...text.matchAll(CHANGE)], ([, name]) => name)
  if (/module\.exports[.[]/.test(text)) return COMPUTED

  let steps = 0
  const valueOf = (node: Node | null | undefined): unknown => {
    if (++steps > MOST_STEPS) throw new RangeError('The config is too complex')
    switch (node?.type) {
      case 'StringLiteral':
      case 'BooleanLiteral':
        return node.value
      case 'RegExpLiteral':
        return new RegExp(node.pattern, node.flags.replace(/[gy]/g, ''))
      case 'TemplateLiteral':
        return node.expressions.length === 0 ? node.quasis[0]!.value.cooked : COMPUTED
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return valueOf(node.expression)
      case 'Identifier':
        return Object.hasOwn(known, node.name) ? known[node.name] : constantOf(node.name)
      case 'MemberExpression':
        return !node.computed && node.property.type === 'Identifier'
          ? (settingOf(valueOf(node.object), node.property.name) ?? COMPUTED)
          : COMPUTED
      case 'ArrayExpression':
        return node.elements.flatMap((item) =>
          item?.type === 'SpreadElement' ? valueOf(item.argument) : [valueOf(item)],
        )
      case 'ObjectExpression':
        return node.properties.reduce<Table>(withProperty, {})
      case 'ArrowFunctionExpression':
        return valueOf(node.body)
      case 'CallExpression':
        return node.callee.type === 'Identifier' &&
          /^define(?:Config|Project|Workspace)$/.test(node.callee.name) &&
          node.arguments.length === 1
          ? valueOf(node.arguments[0])
          : COMPUTED
      default:
        return COMPUTED
    }
  }
  const constantOf = (name: string): unknown => {
    const [value, keys] = [valueOf(constants.get(name)), changed.get(name)?.map(([, , key]) => key) ?? []]
    if (keys.length === 0) return value
    return isTable(value) && !keys.includes(undefined)
      ? { ...value, ...Object.fromEntries(keys.map((key) => [key!, COMPUTED])) }
      : COMPUTED
  }
  const withProperty = (table: Table, property: Node): Table => {
    if (property.type === 'SpreadElement') {
      const spread = valueOf(property.argument)
      // What it may have overwritten is not known any more.
      return isTable(spread) && !(OPEN in spread) ? { ...table, ...spread } : { [OPEN]: true }
    }
    if (property.type !== 'ObjectProperty') return table
    const key = !property.computed && property.key.type === 'Identifier' ? property.key.name : valueOf(property.key)
    return typeof key === 'string' ? { ...table, [key]: valueOf(property.value) } : { [OPEN]: true }
  }
  return valueOf(exported)
}
