import type { NameSpace } from '../../../syntax/symbols/model.js'
import { bindingOf, Namespaces, namespacesAt } from '../../shared/namespaces.js'
import {
  absentFrom,
  type Binding,
  type ModuleRules,
  type SymbolFile,
  type SymbolLookup,
  type SymbolRules,
} from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'

export const symbolRules: SymbolRules = {
  wasmOf: () => 'php',
  grammar: symbolGrammar,
  // A function without a declared type has that of what its body returns.
  isParsedWhole: true,
  prelude: { path: '<prelude>.php', text: '<?php' },
  dispatch: 'inheritance',
  hasMixins: true,
  callMember: '__invoke',
  derivationOf: (name) =>
    new RegExp(`(?:\\b(?:extends|implements)|^[ \\t]+use)\\s[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'gm'),
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const namespaces = new Namespaces(lookup)
  const find = (file: SymbolFile, around: readonly string[], name: string, space: NameSpace | undefined): Binding => {
    const found = namespaces.first(file, around, name, space)
    return found.length > 0 ? bindingOf(found) : lookup.outside(name, space)
  }
  return {
    moduleOf: (file, specifier) => [{ is: 'module', member: (name, space) => find(file, [specifier], name, space) }],
    freeName(file, name, space, scope) {
      if (name.startsWith('$')) return absentFrom([])
      // Only a function or a constant falls back to the global one.
      const around = namespacesAt(file, scope)
      return find(file, space === 'type' ? around.slice(0, 1) : around, name, space)
    },
  }
}
