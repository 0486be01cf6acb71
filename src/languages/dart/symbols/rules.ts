import type { NameSpace } from '../../../syntax/symbols/model.js'
import { memoised } from '../../../util/collections.js'
import {
  absentFrom,
  merged,
  type Binding,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
} from '../../shared/symbols.js'
import { OWN_LIBRARY } from './directives.js'
import { symbolGrammar } from './grammar.js'

const PRELUDE = `
class Future<T> { T __awaited; }
class FutureOr<T> { T __awaited; }
class Iterable<T> { T __item; T first; T last; T single; Iterable<T> where(f); List<T> toList(); T firstWhere(f); }
class List<T> extends Iterable<T> { T __at; }
class Set<T> extends Iterable<T> {}
class Stream<T> { T __item; }
class Map<K, V> { V __at; Iterable<K> keys; Iterable<V> values; }
`

export const symbolRules: SymbolRules = {
  wasmOf: () => 'dart',
  grammar: symbolGrammar,
  toleratesErrors: true,
  prelude: { path: '<prelude>.dart', text: PRELUDE },
  dispatch: 'inheritance',
  // It has none, but its constructors have the name of their class, as in the languages that do.
  hasOverloads: true,
  hasMixins: true,
  seesMembers: true,
  callMember: 'call',
  derivationOf: (name) => new RegExp(`\\b(?:extends|implements|with|on)\\s[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'g'),
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const importedBy = memoised((path) =>
    lookup.input.importsOf(path).flatMap(({ specifier }) => lookup.resolve(path, specifier)),
  )
  const offeredBy = (paths: readonly string[], name: string, space: NameSpace | undefined): Binding =>
    merged(
      paths.map((path) =>
        lookup.holdersOf(name).has(path) || lookup.passesOn(path)
          ? lookup.exportOf(path, name, space)
          : absentFrom([path]),
      ),
    )
  return {
    moduleOf({ path }, specifier) {
      const [uri = '', ...shown] = specifier.replace(OWN_LIBRARY, '').split(' ')
      const paths = lookup.resolve(path, uri)
      if (paths.length === 0) return [specifier === OWN_LIBRARY ? { is: 'unknown' } : { is: 'outside', name: uri }]
      const isHidden = (name: string): boolean =>
        shown.includes(`-${name}`) || (shown.some((one) => one[0] !== '-') && !shown.includes(name))
      return [
        {
          is: 'module',
          member(name, space) {
            const own = isHidden(name) ? absentFrom([]) : offeredBy(paths, name, space)
            // A part also sees what its library imports.
            return own.absentFrom && specifier.startsWith(OWN_LIBRARY)
              ? offeredBy(paths.flatMap(importedBy), name, space)
              : own
          },
        },
      ]
    },
    freeName: (_, name, space) => lookup.outside(name, space),
    extensionsNamed: ({ isPrelude }, name) =>
      lookup
        .definersOf(name)
        .filter((path) => !isPrelude && path.endsWith('.dart') && /^extension\b/m.test(lookup.textOf(path)))
        .flatMap((path) => lookup.declarationsOf(path, name))
        .filter(({ receiver }) => receiver),
  }
}
