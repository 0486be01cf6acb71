import type { NameSpace } from '../../../syntax/symbols/model.js'
import { baseNameOf, childOf, parentOf, resolveFrom } from '../../../util/paths.js'
import {
  bindingTo,
  merged,
  UNKNOWN_VALUE,
  type Binding,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'
import { PRELUDE } from './prelude.js'

/** What the grammar cannot read: `&raw` of a variable, `str![`, a bound on a `dyn` type, `safe fn`, and `+ use<'a>`. */
const UNREADABLE =
  /&(?=raw\b(?! (?:const|mut)\b))|\bstr(?=!\[)|\bdyn(?= \w{1,80}: )|\bsafe(?= (?:fn|static) )|\bunsafe(?= extern "\w{1,20}" \{)|\+ use<[^<>]{0,200}>/g

export const symbolRules: SymbolRules = {
  wasmOf: () => 'rust',
  repaired: (lines) =>
    lines.map((line) => line.replace(UNREADABLE, (part) => (part === 'str' ? 'st_' : ' '.repeat(part.length)))),
  grammar: symbolGrammar,
  prelude: { path: '<prelude>.rs', text: PRELUDE },
  rootType: 'Any',
  dispatch: 'traits',
  hasOverloads: true,
  derefMethod: 'deref',
  unitOf: (path) => path,
  createModules,
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const { isFile, packages } = lookup.input
  const moduleOf = (paths: readonly string[]): Value =>
    paths.length === 0 ? UNKNOWN_VALUE : { is: 'module', member: (name, space) => memberOf(paths, name, space) }

  const memberOf = (paths: readonly string[], name: string, space: NameSpace | undefined): Binding => {
    const found = merged(paths.map((path) => lookup.exportOf(path, name, space)))
    // A macro may declare the modules.
    const child = found.absentFrom && space !== 'function' ? childModule(paths[0]!, name) : []
    return child.length > 0 ? bindingTo(moduleOf(child)) : found
  }
  const childModule = (from: string, name: string): string[] => {
    const folders = [
      ...(/^(?:mod|lib|main)\.rs$/.test(baseNameOf(from)) ? [] : [from.slice(0, -'.rs'.length)]),
      parentOf(from),
    ]
    return folders
      .flatMap((folder) => [`${name}.rs`, `${name}/mod.rs`].map((file) => childOf(folder, file)))
      .filter((path) => path !== from && isFile(path))
      .slice(0, 1)
  }
  /** A library and a program may share a folder, and a module there may belong to either. */
  const withProgram = (from: string, paths: readonly string[]): string[] =>
    baseNameOf(from) === 'main.rs' && paths[0] === childOf(parentOf(from), 'lib.rs')
      ? [from]
      : paths.flatMap((path) =>
          baseNameOf(path) === 'lib.rs' && path !== from
            ? [path, childOf(parentOf(path), 'main.rs')].filter(isFile)
            : path,
        )
  const crateNamed = (from: string, name: string): string[] => {
    const known = packages.filter((one) => one.ecosystem === 'cargo' && one.name?.replaceAll('-', '_') === name)
    const needed = lookup.resolve(from, name).filter((path) => known.some(({ entries }) => entries?.includes(path)))
    return needed.length > 0 ? needed : known.flatMap(({ entries }) => entries?.find(isFile) ?? [])
  }

  return {
    moduleOf({ path }, specifier) {
      const [, kind, rest = ''] = /^(mod|path):(.*)/.exec(specifier) ?? []
      if (kind)
        return [moduleOf(kind === 'mod' ? childModule(path, rest) : [resolveFrom(parentOf(path), rest)].filter(isFile))]
      if (specifier === 'self') return [moduleOf([path])]
      if (/^(?:crate|super)\b/.test(specifier)) return [moduleOf(withProgram(path, lookup.resolve(path, specifier)))]
      return [
        crateNamed(path, specifier).length > 0
          ? moduleOf(crateNamed(path, specifier))
          : { is: 'outside', name: specifier },
      ]
    },
    freeName({ path }, name, space) {
      // A macro is seen wherever its module was declared before.
      if (space === 'macro')
        return merged([
          ...lookup
            .definersOf(name)
            .filter((other) => other.endsWith('.rs'))
            .map((other) => lookup.exportOf(other, name, space)),
          lookup.outside(name, space),
        ])
      const crate = space === 'type' || space === 'any' ? crateNamed(path, name) : []
      if (crate.length > 0) return bindingTo(moduleOf(crate))
      const outside = lookup.outside(name, space)
      // A macro may have imported it.
      const mayBeOurs = outside.found.length === 0 && lookup.definersOf(name).some((other) => other.endsWith('.rs'))
      return mayBeOurs ? { ...outside, values: [UNKNOWN_VALUE] } : outside
    },
    extendersOf: ({ name }, member) => lookup.definersOf(`${name}.${member}`).filter((path) => path.endsWith('.rs')),
  }
}
