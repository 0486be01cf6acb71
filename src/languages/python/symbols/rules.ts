import type { Definition } from '../../../syntax/outline.js'
import type { NameSpace } from '../../../syntax/symbols/model.js'
import { startingWith } from '../../../util/bisect.js'
import { baseNameOf, childOf, parentOf, ROOT } from '../../../util/paths.js'
import {
  absentFrom,
  bindingTo,
  failingThat,
  UNKNOWN_VALUE,
  type Binding,
  type ModuleRules,
  type SymbolLookup,
  type SymbolRules,
  type Value,
} from '../../shared/symbols.js'
import { symbolGrammar } from './grammar.js'
import { PRELUDE } from './prelude.js'

export const symbolRules: SymbolRules = {
  wasmOf: (path) => (/\.py[iw]?$/i.test(path) ? 'python' : undefined),
  grammar: symbolGrammar,
  indents: { bodyOf, emptyStatement: 'pass', testCases: /^test_/ },
  setUps: /^(?:__init__|setUp)$/,
  prelude: { path: '<prelude>.py', text: PRELUDE },
  dispatch: 'inheritance',
  isDynamic: true,
  hasMixins: true,
  callMember: '__call__',
  isOutsideFactory: (name) => /^[A-Z][a-z]/.test(name) && !/Proxy|Lazy/.test(name),
  derivationOf: (name) => new RegExp(`\\bclass \\w+[[(][^:]{0,300}\\b${name}\\b[^:]{0,300}`, 'g'),
  unitOf,
  createModules,
}

function unitOf(path: string): string {
  return path.replace(/\.\w+$/, '')
}

function bodyOf(lines: readonly string[], { line, end }: Definition): number | undefined {
  let open = 0
  for (let header = line; header < end; header++) {
    const code = lines[header - 1]!.replace(/"[^"]*"|'[^']*'|#.*/g, '').trimEnd()
    open += code.split(/[([{]/).length - code.split(/[)\]}]/).length
    if (open === 0) return code.endsWith(':') ? header + 1 : undefined
  }
  return undefined
}

function createModules(lookup: SymbolLookup): ModuleRules {
  const { paths, isFile } = lookup.input
  let importable: Set<string> | undefined
  /** The names that a changed `sys.path` could make importable: those of modules and folders that lie in no package. */
  const mayBeOurs = (name: string): boolean => {
    if (!importable) {
      importable = new Set()
      const folders = new Set<string>()
      const add = (path: string): void => {
        const folder = parentOf(path)
        if (!isFile(childOf(folder, '__init__.py'))) importable!.add(unitOf(baseNameOf(path)))
        if (folder === ROOT || folders.has(folder)) return
        folders.add(folder)
        add(folder)
      }
      for (const path of paths) if (path.endsWith('.py')) add(path)
    }
    return importable.has(name)
  }

  const moduleOf = (from: string, specifier: string): Value => {
    const [path] = lookup.resolve(from, specifier)
    const isRelative = specifier.startsWith('.')
    if (path === undefined && !isRelative && !mayBeOurs(specifier.split('.', 1)[0]!))
      return { is: 'outside', name: specifier }
    const own = (name: string, space: NameSpace | undefined): Binding => {
      if (path === undefined) return absentFrom([])
      return lookup.holdersOf(name).has(path) || lookup.passesOn(path)
        ? lookup.exportOf(path, name, space)
        : absentFrom([unitOf(path)])
    }
    return {
      is: 'module',
      member(name, space) {
        const [found, below] = [own(name, space), specifier.endsWith('.') ? specifier + name : `${specifier}.${name}`]
        if (!found.absentFrom) return found
        if (lookup.resolve(from, below).length > 0) return bindingTo(moduleOf(from, below))
        // A folder without `__init__.py` is a package too.
        const isFolder =
          mayBeOurs(name) || (path !== undefined && startingWith(paths, `${childOf(parentOf(path), name)}/`).length > 0)
        return failingThat(found, bindingTo(UNKNOWN_VALUE, ...(isFolder ? [moduleOf(from, below)] : [])))
      },
    }
  }
  return {
    moduleOf: ({ path }, specifier) => [moduleOf(path, specifier)],
    freeName: (_, name, space) => lookup.outside(name, space),
  }
}
