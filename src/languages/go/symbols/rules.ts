import type { NameSpace } from '../../../syntax/symbols/model.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import { baseNameOf, parentOf } from '../../../util/paths.js'
import {
  absentFrom,
  bindingTo,
  failingThat,
  UNKNOWN_VALUE,
  type Binding,
  type Found,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'

const PRELUDE = `package prelude
type slice[T any] struct { __key int; __item T }
type table[K any, T any] struct { __key K; __item T }
type channel[T any] struct { __key T; __item T }
type error interface { Error() string }
func Clone[T any](value T) T
`

const PREDECLARED =
  /^(?:any|bool|byte|comparable|error|float\d+|u?int\d*|uintptr|rune|string|append|cap|clear|close|copy|delete|len|max|min|panic|print|println|recover)$/

/** A group in parentheses on one line, which the grammar reads only with a `;` at its end. */
const SHORT_GROUP = /^(\s*(?:const|var|type) \(.*[^;\s(]) ?\)$/

export const symbolRules: SymbolRules = {
  wasmOf: () => 'go',
  repaired: (lines) => lines.map((line) => (line.endsWith(')') ? line.replace(SHORT_GROUP, '$1;)') : line)),
  grammar: symbolGrammar,
  prelude: { path: '<prelude>.go', text: PRELUDE },
  dispatch: 'structure',
  derivationOf: (name) =>
    new RegExp(`(?:^|struct ?\\{)[ \\t]*\\*?(?:\\w+\\.)?${name}(?:\\[.*\\])?[ \\t]*(?:$|//|[\`}])`, 'gm'),
  unitOf: parentOf,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const byFolder = groupedBy(lookup.input.paths, (path) => (path.endsWith('.go') ? parentOf(path) : undefined))
  const packageOf = memoised((path) => /^package[ \t]+(\S+)/m.exec(lookup.textOf(path))?.[1])
  /** A folder holds a package, its outside tests, and perhaps scripts. Only tests see the tests. */
  const isSeenFrom = (from: string, path: string): boolean =>
    parentOf(path) === parentOf(from) &&
    path.endsWith('.go') &&
    (from.endsWith('_test.go') || !path.endsWith('_test.go')) &&
    packageOf(path) === packageOf(from)

  const inPackage = (
    folder: string,
    name: string,
    space: NameSpace | undefined,
    isSeen: (path: string) => boolean,
  ): Binding => {
    const isHere = (path: string): boolean => parentOf(path) === folder && isSeen(path)
    // An import belongs to its file alone.
    const among = (paths: string[]): Found[] =>
      paths.flatMap((path) =>
        lookup.exportOf(path, name, space).found.filter(({ symbol }) => symbol.file.path === path),
      )
    let found = among(lookup.definersOf(name).filter(isHere))
    // The index may lack a name that shares its line.
    if (found.length === 0 && !PREDECLARED.test(name))
      found = among((byFolder.get(folder) ?? []).filter((path) => lookup.holdersOf(name).has(path) && isHere(path)))
    return found.length > 0 ? { found, values: [] } : absentFrom([folder])
  }

  const moduleOf = (from: string, specifier: string): Value => {
    const [first] = lookup.resolve(from, specifier)
    if (first === undefined) {
      // Without a `go.mod`, an import of ours looks like any other.
      const mayBeOurs =
        specifier.includes('/') &&
        !lookup.input.packages.some(({ ecosystem }) => ecosystem === 'go') &&
        [...byFolder.keys()].some((folder) => baseNameOf(folder) === baseNameOf(specifier))
      return { is: 'module', member: (name, space) => (mayBeOurs ? absentFrom([]) : lookup.outside(name, space)) }
    }
    const folder = parentOf(first)
    const isSeen = (path: string): boolean =>
      path.endsWith('.go') &&
      (!path.endsWith('_test.go') || (parentOf(from) === folder && packageOf(path) !== packageOf(from)))
    return { is: 'module', member: (name, space) => inPackage(folder, name, space, isSeen) }
  }

  return {
    moduleOf: ({ path }, specifier) => [moduleOf(path, specifier)],
    freeName({ path, declarations }, name, space) {
      const found = inPackage(parentOf(path), name, space, (other) => isSeenFrom(path, other))
      if (!found.absentFrom) return found
      if (PREDECLARED.test(name))
        return failingThat(found, name === 'any' ? bindingTo(UNKNOWN_VALUE) : lookup.outside(name, space))
      // A package need not be named after its folder.
      const specifiers = declarations.flatMap(({ value }) => (value?.is === 'module' ? value.specifier : []))
      const renamed = specifiers.find((specifier) =>
        lookup.resolve(path, specifier).some((other) => packageOf(other) === name),
      )
      return renamed === undefined ? found : bindingTo(moduleOf(path, renamed))
    },
    extendersOf: ({ file, name }, member) =>
      lookup
        .definersOf(`${name}.${member}`)
        .filter((path) => parentOf(path) === parentOf(file.path) && path.endsWith('.go')),
  }
}
