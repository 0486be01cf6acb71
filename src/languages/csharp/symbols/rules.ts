import type { NameSpace } from '../../../syntax/symbols/model.js'
import { memoised } from '../../../util/collections.js'
import { joinedName, namespaceOf } from '../../shared/declared-names.js'
import { bindingOf, Namespaces, namespacesAt } from '../../shared/namespaces.js'
import {
  absentFrom,
  bindingTo,
  type Binding,
  type ModuleRules,
  type SymbolFile,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { usingsFinder } from '../modules/resolver.js'
import { symbolGrammar } from './grammar.js'
import { PRELUDE } from './prelude.js'

export const symbolRules: SymbolRules = {
  wasmOf: (path) => (/\.csx?$/i.test(path) ? 'c_sharp' : undefined),
  // The grammar takes a condition only around whole statements and members. Without the directives, both branches are read.
  repaired: (lines) => lines.map((line) => (/^\s*#/.test(line) ? '' : line)),
  grammar: symbolGrammar,
  toleratesErrors: true,
  prelude: { path: '<prelude>.cs', text: PRELUDE },
  rootType: 'object',
  dispatch: 'inheritance',
  hasOverloads: true,
  seesMembers: true,
  shortNameOf: (name) => /^(\w+)Attribute$/.exec(name)?.[1],
  derivationOf: (name) =>
    new RegExp(`\\b(?:class|struct|interface|record) [^:{;]{1,300}:[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'g'),
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const namespaces = new Namespaces(lookup)
  let usingsOf: ((path: string) => string[]) | undefined
  const usedBy = memoised((path) => (usingsOf ??= usingsFinder(lookup.input, lookup.sourcesLike(path)))(path))
  const inSight = (file: SymbolFile, scope: number): string[] => [
    ...new Set([...namespacesAt(file, scope), ...usedBy(file.path)]),
  ]
  const namespaceNamed = (file: SymbolFile, namespace: string): Value => ({
    is: 'module',
    member: (name, space) => find(file, [namespace], name, space),
  })
  const find = (file: SymbolFile, around: readonly string[], name: string, space: NameSpace | undefined): Binding => {
    const types = namespaces.first(file, around, name)
    if (types.length === 0 && space === 'type') types.push(...namespaces.first(file, around, `${name}Attribute`))
    if (types.length > 0) return bindingOf(types)
    const inner = around
      .map((outer) => joinedName(outer, name))
      .find((full) => namespaces.namesFor(file).isNamespace(full))
    return inner === undefined ? lookup.outside(name, space) : bindingTo(namespaceNamed(file, inner))
  }
  return {
    moduleOf: (file, specifier) => [namespaceNamed(file, specifier)],
    freeName(file, name, space, scope) {
      if (file.isPrelude) return lookup.outside(name, space)
      const binding = find(file, inSight(file, scope), name, space)
      // It may come from a `global using static`, or be a member of a part that is generated.
      const mayBeOurs =
        binding.absentFrom && binding.found.length === 0 && space !== 'type' && lookup.definersOf(name).length > 0
      return mayBeOurs ? absentFrom([]) : binding
    },
    partsOf: (type) => (type.namespace === undefined ? [] : namespaces.partsOf(type)),
    extensionsNamed(file, name, scope) {
      if (file.isPrelude) return []
      const names = namespaces.namesFor(file)
      const homes = names.endingIn(`${name}()`).filter((full) => inSight(file, scope).includes(namespaceOf(full)))
      return namespaces
        .among(
          file,
          homes.flatMap((full) => names.filesOf(file.path, full)),
          name,
        )
        .filter(({ receiver }) => receiver)
    },
  }
}
