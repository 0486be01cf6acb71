import { ANY_FOLDER } from '../../languages/shared/built-paths.js'
import type { ModuleSystem } from '../../languages/shared/language.js'
import { Link, type Group, type Linker, type NamedTarget } from '../../languages/shared/links.js'
import { baseNameOf, childOf, endingFinder, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../util/paths.js'
import type { GraphBuilder } from './builder.js'

/** The linkers of the module systems that the tree has files of. */
export type Linkers = ReadonlyMap<ModuleSystem | undefined, Linker>

/** Gives what a string that is quoted in a file may stand for. */
export type NameResolver = (from: string, name: string, isPrefix: boolean) => NamedTarget[]

/** With more files of one name, a string does not say which is meant. */
const MOST_NAMESAKES = 3

export function nameResolver(graph: GraphBuilder, linkers: Linkers): NameResolver {
  const endingIn = endingFinder(graph.paths)
  const all = [...linkers.values()]
  const byEnding = (from: string, written: string): NamedTarget[] => {
    const found = endingIn(written.replace(/^(?:\.{0,2}\/)+/, ''))
    const near = found.filter((path) => holds(parentOf(from), path))
    const meant = [near, found].find(({ length }) => length > 0 && length <= MOST_NAMESAKES) ?? []
    return meant.filter((path) => graph.canSee(from, path)).map((path) => [path, Link.guess])
  }
  return (from, name, isPrefix) => {
    if (name.startsWith(ANY_FOLDER)) return pathsBuilt(graph, from, name.slice(ANY_FOLDER.length))
    const linker = linkers.get(graph.systemOf(from))
    const installed = all.flatMap((each) => each.installedAt?.(name) ?? [])
    const asModule = installed.length > 0 ? installed : (linker?.modulesNamed?.(from, name, isPrefix) ?? [])
    if (asModule.length > 0) return asModule
    const written = name.replace(/^<rootDir>\/|^\//, './')
    const asPath = isPrefix ? pathsStarting(graph, from, written) : pathsNamed(graph, linker, from, written)
    return asPath.length > 0 || isPrefix ? asPath : byEnding(from, written)
  }
}

/** A path is taken from its file, from its workspace or from the root. */
function placesOf(graph: GraphBuilder, from: string, written: string): string[] {
  const folders = written.startsWith('../') ? [parentOf(from)] : [parentOf(from), graph.homeOf(from), ROOT]
  const isPlain = /^\w[^/]*$/.test(written)
  return [...new Set(folders)].map((folder) => (isPlain ? childOf(folder, written) : resolveFrom(folder, written)))
}

function pathsNamed(graph: GraphBuilder, linker: Linker | undefined, from: string, written: string): NamedTarget[] {
  const places = placesOf(graph, from, written)
  for (const path of places) {
    const named: NamedTarget[] = []
    const file =
      linker?.moduleAt && written.includes('/') ? linker.moduleAt(path) : [path].find((each) => graph.isFile(each))
    if (file !== undefined) named.push([file, Link.name])
    if (!holds(path, from) && graph.under(path).length > 0) named.push([folderGroup(graph, from, path), Link.folder])
    if (named.length > 0) return named
  }
  return linker?.builtFrom?.(from, written, places) ?? []
}

/** The product may read the data of tests, and never needs their code. */
function folderGroup(graph: GraphBuilder, from: string, folder: string): Group {
  return graph.roleOf(from) === 'source'
    ? { key: `data ${folder}`, members: () => graph.under(folder).filter((path) => graph.roleOf(path) !== 'test') }
    : { key: `folder ${folder}`, members: () => graph.under(folder) }
}

function pathsStarting(graph: GraphBuilder, from: string, written: string): NamedTarget[] {
  if (!written.includes('/')) return []
  const [folder, start] = [written.slice(0, written.lastIndexOf('/') + 1), baseNameOf(written)]
  const prefix = placesOf(graph, from, folder)
    .map((place) => childOf(place, start))
    .find((known) => graph.startingWith(known).length > 0)
  if (prefix === undefined || !graph.mayScan(from, parentOf(prefix))) return []
  const isLoadable = (path: string): boolean => graph.canSee(from, path)
  const key = `start ${prefix} ${String(graph.isOfTests(from))}`
  return [[{ key, members: () => graph.startingWith(prefix).filter(isLoadable) }, Link.folder]]
}

/** A built path may start at any folder above its file. */
function pathsBuilt(graph: GraphBuilder, from: string, written: string): NamedTarget[] {
  const own = parentOf(from)
  if (written === '') {
    const isBeside = (path: string): boolean => parentOf(path) === own && !graph.isCode(path)
    return own === graph.homeOf(from)
      ? []
      : [[{ key: `beside ${own}`, members: () => graph.under(own).filter(isBeside) }, Link.folder]]
  }
  return upwardFrom(own).flatMap((above): NamedTarget[] => {
    const path = resolveFrom(above, written)
    if (graph.isFile(path)) return graph.canSee(from, path) ? [[path, Link.folder]] : []
    if (!graph.mayScan(from, path) || graph.under(path).length === 0) return []
    const key = `built ${path} ${String(graph.isOfTests(from))}`
    return [[{ key, members: () => graph.under(path).filter((each) => graph.canSee(from, each)) }, Link.folder]]
  })
}
