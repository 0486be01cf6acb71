import { tableAt } from '../../config/loose.js'
import { UNFINISHED } from '../../languages/hints/types.js'
import { baseNameOf, childOf, holds, parentOf, resolveFrom, ROOT } from '../../repo/folders.js'
import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import type { LinkedPackage } from '../../workspaces/types.js'
import { isRelative, moduleFile, packageNameOf } from '../javascript-files.js'
import type { Draft, Group } from './draft.js'
import { behindMissing } from './guesses.js'
import { Link } from './kinds.js'
import { pythonModules } from './python.js'

export type Named = [target: string | Group, kind: Link][]

/** With more files of one name, a string does not say which is meant. */
const MOST_NAMESAKES = 3
const FILE_NAME = /^\w+\.(?:py|txt|json|ya?ml|toml|cfg|ini|csv|html|xml|md|rst|log|sql|db|js|css|png|com|org)$/
const DOTTED = /^\.*\w+(?:\.\w+)*(?::[\w.]+|\.)?$/

/** Gives what a string that is quoted in a file may stand for. */
export function nameResolver(draft: Draft): (from: string, quoted: string) => Named {
  let byName: Map<string, string[]> | undefined
  const endingIn = memoised((ending) =>
    ((byName ??= groupedBy(draft.paths, baseNameOf)).get(baseNameOf(ending)) ?? []).filter((path) =>
      `/${path}`.endsWith(`/${ending}`),
    ),
  )
  const byEnding = (from: string, written: string): Named => {
    const found = endingIn(written.replace(/^(?:\.{0,2}\/)+/, ''))
    const near = found.filter((path) => holds(parentOf(from), path))
    const meant = [near, found].find(({ length }) => length > 0 && length <= MOST_NAMESAKES) ?? []
    return meant.filter((path) => draft.canSee(from, path)).map((path) => [path, Link.guess])
  }
  return (from, quoted) => {
    const isUnfinished = quoted.endsWith(UNFINISHED)
    const name = isUnfinished ? quoted.slice(0, -UNFINISHED.length) : quoted
    const installed = /(?:^|\/)node_modules\/(.+)/.exec(name)?.[1]
    const asModule = installed ? installedAs(draft, installed) : modulesNamed(draft, from, name, isUnfinished)
    if (asModule.length > 0) return asModule
    const written = name.replace(/^<rootDir>\/|^\//, './')
    const asPath = isUnfinished ? pathsStarting(draft, from, written) : pathsNamed(draft, from, written)
    return asPath.length > 0 || isUnfinished ? asPath : byEnding(from, written)
  }
}

function modulesNamed(draft: Draft, from: string, name: string, isUnfinished: boolean): Named {
  const system = draft.systemOf(from)
  if (system === 'python') return DOTTED.test(name) ? inPython(draft, from, name, isUnfinished) : []
  const isModule = system === 'jvm' ? DOTTED.test(name) : system === 'javascript' && !isRelative(name)
  if (!system || !isModule || isUnfinished) return []
  return draft.graph
    .resolverOf(system)(from, { specifier: name, line: 1 })
    .map((target) => [target, Link.name])
}

/** A package manager links the workspaces, and their programs, into `node_modules`. */
function installedAs(draft: Draft, path: string): Named {
  const { packages, json } = draft.graph.sources
  const program = /^\.bin\/(.+)/.exec(path)?.[1]
  const isMeant = ({ name = '', file }: LinkedPackage): boolean =>
    program === undefined
      ? name === packageNameOf(path)
      : baseNameOf(name) === program || program in tableAt(json(file), 'bin')
  return packages
    .filter((known) => known.ecosystem === 'npm' && isMeant(known))
    .map((known) => [draft.productAt(known.path), Link.guess])
}

/** The last parts may be attributes. Whoever names a package, as Django's settings do, may load any part of it. */
function inPython(draft: Draft, from: string, name: string, isUnfinished: boolean): Named {
  const resolve = draft.graph.resolverOf('python')
  const dotted = name.replace(/:.*|\.$/, '')
  for (let specifier = dotted; /\w/.test(specifier); specifier = specifier.replace(/\.?\b\w+$/, '')) {
    const [module] = resolve(from, { specifier, line: 1 })
    if (module === undefined) continue
    const isWhole =
      specifier === dotted || (isUnfinished && !name.endsWith('.') && specifier === dotted.replace(/\.\w+$/, ''))
    // `shop.txt` is more likely a file than an attribute of the package `shop`.
    if (!isWhole && FILE_NAME.test(name)) return []
    if (!isWhole || baseNameOf(module) !== '__init__.py') return [[module, Link.name]]
    const named: Named = [[module, Link.name]]
    return mayScan(draft, from, parentOf(module)) ? [...named, [pythonModules(draft, module), Link.folder]] : named
  }
  return []
}

/** A file names the folders around itself for many reasons, as in `name.startswith('shop.')`. */
function mayScan(draft: Draft, from: string, folder: string): boolean {
  return !holds(folder, from) || draft.hintsOf(from).traits.includes('loads')
}

/** A path is taken from its file, from its workspace or from the root. */
function placesOf(draft: Draft, from: string, written: string): string[] {
  const folders = written.startsWith('../') ? [parentOf(from)] : [parentOf(from), draft.homeOf(from), ROOT]
  const isPlain = /^\w[^/]*$/.test(written)
  return [...new Set(folders)].map((folder) => (isPlain ? childOf(folder, written) : resolveFrom(folder, written)))
}

function pathsNamed(draft: Draft, from: string, written: string): Named {
  const isScript = draft.systemOf(from) === 'javascript'
  const places = placesOf(draft, from, written)
  for (const path of places) {
    const named: Named = []
    const isFile = (file: string): boolean => draft.isFile(file)
    const file = isScript && written.includes('/') ? moduleFile(path, isFile) : [path].find(isFile)
    if (file !== undefined) named.push([file, Link.name])
    if (draft.ground.snapshot.listing.folders.has(path) && !holds(path, from))
      named.push([{ key: `folder ${path}`, members: () => draft.under(path) }, Link.folder])
    if (named.length > 0) return named
  }
  const isBuilt = isScript && draft.isOfTests(from) && /\.[cm]?js$/.test(written)
  return isBuilt
    ? places
        .flatMap((path) => behindMissing(draft, path))
        .slice(0, 1)
        .map((group) => [group, Link.guess])
    : []
}

function pathsStarting(draft: Draft, from: string, written: string): Named {
  if (!written.includes('/')) return []
  const [folder, start] = [written.slice(0, written.lastIndexOf('/') + 1), baseNameOf(written)]
  const prefix = placesOf(draft, from, folder)
    .map((place) => childOf(place, start))
    .find((known) => draft.startingWith(known).length > 0)
  if (prefix === undefined || !mayScan(draft, from, parentOf(prefix))) return []
  const isLoadable = (path: string): boolean => draft.canSee(from, path)
  const key = `start ${prefix} ${String(draft.isOfTests(from))}`
  return [[{ key, members: () => draft.startingWith(prefix).filter(isLoadable) }, Link.folder]]
}
