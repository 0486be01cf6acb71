import { joinedName } from '../../shared/declared-names.js'
import { bindingOf, Namespaces } from '../../shared/namespaces.js'
import { absentFrom, type ModuleRules, type SymbolLookup, type SymbolRules } from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'

export const symbolRules: SymbolRules = {
  wasmOf: () => 'ruby',
  grammar: symbolGrammar,
  isParsedWhole: true,
  // Any class of the core may be opened again, so none is taken as known.
  prelude: { path: '<prelude>.rb', text: '' },
  dispatch: 'inheritance',
  isDynamic: true,
  hasMixins: true,
  callMember: 'call',
  derivationOf: (name) => new RegExp(`(?:<|\\binclude|\\bprepend|\\bextend) [\\w:]{0,200}\\b${name}\\b`, 'g'),
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const namespaces = new Namespaces(lookup)
  return {
    // The specifier lists the modules in which a constant is sought, the nearest first.
    moduleOf: (file, specifier) => [
      {
        is: 'module',
        member(name, space) {
          const around = specifier.split(' ')
          const declared = namespaces.first(file, around, name)
          if (declared.length > 0) return bindingOf(declared)
          const definers = lookup.definersOf(name).filter((path) => path.endsWith('.rb'))
          // The index does not list a module that only stands around others.
          const holdsOthers = (outer: string): boolean => namespaces.namesFor(file).isNamespace(joinedName(outer, name))
          const outer = around.find(holdsOthers)
          const opened =
            outer === undefined ? [] : namespaces.among(file, definers, name).filter((one) => one.namespace === outer)
          if (opened.length > 0) return bindingOf(opened)
          // It may be inherited.
          return definers.length > 0 ? absentFrom([]) : lookup.outside(name, space)
        },
      },
    ],
    freeName: () => absentFrom([]),
    partsOf: (type) => namespaces.partsOf(type),
  }
}
