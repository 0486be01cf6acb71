import type { NameSpace } from '../../../syntax/symbols/model.js'
import {
  absentFrom,
  bindingTo,
  failingThat,
  merged,
  type Binding,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'
import { PRELUDE } from './prelude.js'

/** Each widens to those after it. */
const NUMBERS = ['byte', 'short', 'int', 'long', 'float', 'double']
const BOXES: Record<string, string | undefined> = {
  byte: 'Byte',
  short: 'Short',
  int: 'Integer',
  long: 'Long',
  float: 'Float',
  double: 'Double',
  char: 'Character',
  boolean: 'Boolean',
}
const BOXING = 20

export const symbolRules: SymbolRules = {
  wasmOf: (path) => (path.endsWith('.java') ? 'java' : undefined),
  grammar: symbolGrammar,
  prelude: { path: '<prelude>.java', text: PRELUDE },
  rootType: 'Object',
  dispatch: 'inheritance',
  hasOverloads: true,
  seesMembers: true,
  conversionCost,
  derivationOf: (name) => new RegExp(`\\b(?:extends|implements)\\s[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'g'),
  unitOf: (path) => path,
  createModules,
}

function conversionCost(from: string, to: string): number | undefined {
  const isPrimitive = (name: string): boolean => Object.hasOwn(BOXES, name)
  if (!isPrimitive(from) && !isPrimitive(to)) return undefined
  if (!isPrimitive(to))
    return BOXES[from] === to
      ? BOXING
      : /^(?:Comparable|Serializable)$/.test(to) || (to === 'Number' && NUMBERS.includes(from))
        ? BOXING + 1
        : Infinity
  const unboxed = isPrimitive(from) ? from : Object.keys(BOXES).find((name) => BOXES[name] === from)
  const rank = unboxed === 'char' ? 1.5 : NUMBERS.indexOf(unboxed ?? '')
  const steps = unboxed === to ? 0 : rank >= 0 && NUMBERS.indexOf(to) > rank ? NUMBERS.indexOf(to) - rank : Infinity
  return steps + (unboxed === from ? 0 : BOXING)
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const { packageOf } = lookup.input
  const typeIn = (from: string, owner: string | undefined, name: string): Binding => {
    const named =
      owner === undefined ? [] : lookup.resolve(from, `${owner}.${name}`).filter((path) => packageOf(path) === owner)
    // A class that is not public may stand in any file of its package.
    const paths =
      named.length > 0
        ? named
        : lookup.definersOf(name).filter((path) => packageOf(path) === owner && /\.(?:java|kt|scala)$/.test(path))
    const own = ({ found, values }: Binding, path: string): Binding =>
      !path.endsWith('.java')
        ? { found, values }
        : found.some(({ symbol }) => symbol.file.path === path)
          ? { found, values: [] }
          : absentFrom([path])
    return merged(paths.map((path) => own(lookup.exportOf(path, name, 'type'), path)))
  }
  const otherwise = (from: string, path: string, name: string, space: NameSpace | undefined): Binding =>
    /^[a-z]/.test(name) && space !== 'function' && space !== 'any'
      ? bindingTo(packageNamed(from, path))
      : lookup.outside(name, space)
  const packageNamed = (from: string, owner: string): Value => ({
    is: 'module',
    member: (name, space) =>
      failingThat(
        space === 'function' ? absentFrom([]) : typeIn(from, owner, name),
        space === 'function' ? absentFrom([]) : otherwise(from, `${owner}.${name}`, name, space),
      ),
  })
  return {
    moduleOf: ({ path }, specifier) => [packageNamed(path, specifier)],
    freeName: ({ path }, name, space) =>
      failingThat(
        space === 'function' ? absentFrom([]) : typeIn(path, packageOf(path), name),
        otherwise(path, name, name, space),
      ),
  }
}
