import { isBuiltin } from 'node:module'
import type { NameSpace } from '../../../syntax/symbols/model.js'
import { parentOf } from '../../../util/paths.js'
import {
  absentFrom,
  bindingTo,
  merged,
  UNKNOWN_VALUE,
  type Binding,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { COMPONENT, scriptLinesOf } from '../components/script.js'
import { dependencyFinder } from '../modules/dependencies.js'
import { packageNameOf } from '../modules/module-files.js'
import { CALL } from './classes.js'
import { symbolGrammar } from './grammar.js'
import { DEFAULT, WHOLE } from './modules.js'
import { PRELUDE } from './prelude.js'
import { repaired } from './repairs.js'

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|riot)$/i
export const symbolRules: SymbolRules = {
  // TypeScript's grammar reads JavaScript too, and most of Flow.
  wasmOf: (path) =>
    /\.g[jt]s$/i.test(path) ? undefined : /\.[cm]?ts$/i.test(path) || COMPONENT.test(path) ? 'typescript' : 'tsx',
  codeOf: (path, lines) => (COMPONENT.test(path) ? scriptLinesOf(lines) : lines),
  repaired,
  markupOf(path, lines) {
    const script = COMPONENT.test(path) ? scriptLinesOf(lines) : undefined
    return script && lines.map((line, row) => (script[row] === '' ? line : ''))
  },
  grammar: symbolGrammar,
  prelude: { path: '<prelude>.ts', text: PRELUDE },
  dispatch: 'inheritance',
  isDynamic: true,
  callMember: CALL,
  setUps: /^constructor$/,
  mainExports: [DEFAULT, WHOLE],
  derivationOf: (name) => new RegExp(`\\b(?:extends|implements)\\s[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'g'),
  unitOf,
  createModules,
}

function unitOf(path: string): string {
  return path.replace(/(?:\.d)?\.\w+$/, '')
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const declaredIn = dependencyFinder(lookup.input)
  const moduleOf = (paths: readonly string[]): Value => {
    const exported = (name: string, space: NameSpace | undefined): Binding =>
      merged(
        paths.map((path) =>
          name === DEFAULT ||
          name === WHOLE ||
          lookup.holdersOf(name).has(path) ||
          lookup.passesOn(path) ||
          /\.c?js$/.test(path)
            ? lookup.exportOf(path, name, space)
            : absentFrom([unitOf(path)]),
        ),
      )
    const self: Extract<Value, { is: 'module' }> = {
      is: 'module',
      member(name, space) {
        const found = exported(name, space)
        if (!found.absentFrom) return found
        return name === DEFAULT ? self.member(WHOLE, space) : name === WHOLE ? bindingTo(self) : found
      },
    }
    return self
  }
  return {
    moduleOf({ path }, specifier) {
      const targets = specifier === '' ? [path] : lookup.resolve(path, specifier)
      const scripts = targets.filter((target) => SCRIPT.test(target))
      if (scripts.length > 0) return [moduleOf(scripts)]
      // Any other may be an alias that only a bundler knows.
      const isOutside =
        isBuiltin(specifier) || (targets.length === 0 && declaredIn(parentOf(path)).has(packageNameOf(specifier)))
      return [isOutside ? { is: 'outside', name: specifier } : UNKNOWN_VALUE]
    },
    freeName(_, name, space) {
      const known = lookup.outside(name, space)
      // Scripts share their names, and some frameworks import names unasked.
      return known.found.length > 0 || lookup.definersOf(name).length === 0 || name in globalThis
        ? known
        : absentFrom([])
    },
    extendersOf: (type, member) =>
      type.name === '' ? [] : lookup.definersOf(`${type.name}.${member}`).filter((path) => SCRIPT.test(path)),
  }
}
