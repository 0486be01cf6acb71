import { CONSTRUCTOR, type NameSpace } from '../../../syntax/symbols/model.js'
import { memoised } from '../../../util/collections.js'
import { joinedName } from '../../shared/declared-names.js'
import { bindingOf, Namespaces, namespacesAt } from '../../shared/namespaces.js'
import {
  absentFrom,
  bindingTo,
  type Binding,
  type Declared,
  type ModuleRules,
  type SymbolFile,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { COMPILED } from '../modules/imports.js'
import { symbolGrammar } from './grammar.js'
import { withoutMacros } from './macros.js'

const wrappers = (names: string, members: string): string =>
  names
    .split(' ')
    .map((name) => `template <class T> struct ${name} { ${members} };`)
    .join('\n')

const PRELUDE = `
${wrappers('unique_ptr shared_ptr optional', 'T __deref() {}')}
${wrappers('vector list deque array span set unordered_set', 'T __item; T front() {} T back() {} T at(int) {}')}
template <class T> T make_unique() {}
template <class T> T make_shared() {}
`

export const symbolRules: SymbolRules = {
  // A header may be in either language, and the grammar of C++ reads both.
  wasmOf: (path) => (path.endsWith('.c') ? 'c' : 'cpp'),
  codeOf: (_, lines) => withoutMacros(lines),
  grammar: symbolGrammar,
  toleratesErrors: true,
  prelude: { path: '<prelude>.cpp', text: PRELUDE },
  dispatch: 'inheritance',
  hasOverloads: true,
  hasPrototypes: true,
  hasMixins: true,
  seesMembers: true,
  callMember: 'operator()',
  derefMethod: '__deref',
  derivationOf: (name) => new RegExp(`\\b(?:class|struct) [^:{;]{1,200}:[^{;]{0,200}\\b${name}\\b[^{;]{0,200}`, 'g'),
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const namespaces = new Namespaces(lookup)
  const includedBy = memoised((path) =>
    lookup.input.importsOf(path).flatMap(({ specifier }) => lookup.resolve(path, specifier)),
  )
  const seenBy = memoised((path) => {
    const seen = new Set([path])
    for (const each of seen) for (const header of includedBy(each)) seen.add(header)
    return seen
  })
  /** What the file and its headers have, or else what the linker would find in the sources. */
  const declaredIn = (
    file: SymbolFile,
    around: readonly string[],
    name: string,
    space: NameSpace | undefined,
  ): Declared[] => {
    const seen = seenBy(file.path)
    const sources = space === 'type' ? [] : namespaces.namesFor(file).filesOf(file.path, name)
    const fitting = namespaces
      .among(file, [...new Set([...lookup.definersOf(name).filter((path) => seen.has(path)), ...sources])], name)
      .filter((one) => space !== 'type' || one.kind === 'type' || one.kind === 'alias')
    const nearest =
      around
        .map((namespace) => fitting.filter((one) => one.namespace === namespace))
        .find(({ length }) => length > 0) ?? []
    // In C, a function may have the name of a struct.
    const values = nearest.filter(({ kind }) => kind === 'function' || kind === 'variable')
    const meant = values.length > 0 ? values : nearest
    const hides = (own: Declared, other: Declared): boolean =>
      own.file === file && own.shape?.join() === other.shape?.join()
    return meant.filter(
      (other) => other.file === file || !COMPILED.test(other.file.path) || !meant.some((own) => hides(own, other)),
    )
  }
  const find = (file: SymbolFile, around: readonly string[], name: string, space: NameSpace | undefined): Binding => {
    const found = file.isPrelude ? [] : declaredIn(file, around, name, space)
    if (found.length > 0) return bindingOf(found)
    // A macro may open a namespace, an argument may bring its own, and a header may rely on what was included before it.
    return !file.isPrelude && lookup.definersOf(name).length > 0 ? absentFrom([]) : lookup.outside(name, space)
  }
  const namespaceNamed = (file: SymbolFile, around: readonly string[]): Value => ({
    is: 'module',
    member: (name, space) => inScope(file, around, name, space),
  })
  /** Before `::`, what is no type is a namespace. */
  const inScope = (
    file: SymbolFile,
    around: readonly string[],
    name: string,
    space: NameSpace | undefined,
  ): Binding => {
    if (space !== 'any') return find(file, around, name, space)
    if (name === 'std') return bindingTo({ is: 'outside', name })
    const type = find(file, around, name, 'type')
    if (!type.absentFrom || lookup.definersOf(name).length > 0) return type
    // A namespace around this one may have been opened by a macro, and so have no name here.
    return bindingTo(namespaceNamed(file, [...around.map((outer) => joinedName(outer, name)), '']))
  }
  return {
    moduleOf: (file) => [namespaceNamed(file, [''])],
    freeName: (file, name, space, scope) => inScope(file, namespacesAt(file, scope), name, space),
    extendersOf: ({ name }, member) => lookup.definersOf(`${name}.${member === CONSTRUCTOR ? name : member}`),
  }
}
