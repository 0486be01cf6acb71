import { isBuiltin } from 'node:module'
import { memoised } from '../../../util/collections.js'
import { isTable, stringOf, tableAt, type Table } from '../../../util/loose-values.js'
import { below, childOf, innermost, parentOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import type { Resolver, ResolverInput } from '../../shared/resolver.js'
import { fileLookup } from './file-lookup.js'
import { isRelative, packageNameOf, sourceFile } from './module-files.js'
import { targetsOf } from './path-patterns.js'
import { projectFinder } from './tsconfig.js'

const DECLARATIONS = /\.d\.[cm]?ts$/

/** An import leads to each file that Node, the compiler or a runner would load for it, the likeliest first. */
export function createResolver({ paths, isFile, json, packages }: ResolverInput): Resolver {
  const manifestIn = (folder: string): Table | undefined => json(childOf(folder, 'package.json'))
  const own = packages.filter(({ ecosystem }) => ecosystem === 'npm')
  const folders = new Map(own.flatMap(({ name, path }) => (name ? [[name, path]] : [])))
  const byFolder = new Map(own.map((known) => [known.path, known]))
  const projectsAt = projectFinder(paths, json, (name) => folders.get(name))
  const lookUp = fileLookup(paths, isFile, manifestIn)
  const suffixesAt = memoised((folder) => [...new Set(projectsAt(folder).flatMap((project) => project.suffixes))])
  const homeOf = memoised((folder) => upwardFrom(folder).find(manifestIn))
  const hasInstalled = paths.some((path) => path.includes('node_modules/'))

  const resolverFor = (isTyped: boolean): ((folder: string, specifier: string) => string[]) => {
    const filesAt = memoised((key) => {
      const [path, slash, ...suffixes] = key.split('\0') as [string, string, ...string[]]
      return lookUp(path, { isTyped, isFolder: slash !== '', suffixes })
    })
    const find = (path: string, written = '', suffixes: readonly string[] = []): string[] =>
      filesAt([path, /(?:^|\/)\.{0,2}$/.test(written) && written !== '' ? '/' : '', ...suffixes].join('\0'))
    const firstFound = (places: readonly string[], look: (place: string) => string[]): string[] =>
      places.reduce<string[]>((found, place) => (found.length > 0 ? found : look(place)), [])
    /** A path in a manifest may point at a build that is not there. */
    const behind = (folder: string, target: string): string[] => {
      const path = resolveFrom(folder, target)
      const sources = projectsAt(folder).flatMap((project) =>
        project.sourcesOf(path.replace(/\.d(\.[cm]?)ts$/, '$1js')),
      )
      const found = [...find(path, '', suffixesAt(folder)), ...firstFound(sources, find)]
      return found.length > 0 ? found : [sourceFile(folder, path, isFile) ?? []].flat()
    }
    const declared = (folder: string, table: Table, entry: string): string[] =>
      targetsOf(table, entry).reduce<string[]>((found, { target, isForTypes }) => {
        if (isForTypes && !isTyped && found.length > 0) return found
        // Only `imports` may lead to another package.
        return [
          ...found,
          ...(isRelative(target) ? behind(folder, target) : entry.startsWith('#') ? inPackage(folder, target) : []),
        ]
      }, [])
    const entryOf = memoised((key): string[] => {
      const [folder, entry] = key.split('\0') as [string, string]
      const manifest = manifestIn(folder) ?? {}
      const { exports } = manifest
      const exported = declared(
        folder,
        isTable(exports) && Object.keys(exports)[0]?.startsWith('.') ? exports : { '.': exports },
        entry,
      )
      if (exported.length > 0) return exported
      const mains =
        entry === '.'
          ? ['source', 'module', 'main', 'browser', 'react-native'].flatMap((field) => stringOf(manifest[field]) ?? [])
          : []
      const byField = mains.flatMap((main) => behind(folder, main))
      return byField.length > 0
        ? [...byField, ...find(folder, './')]
        : entry === '.' && find(folder, './').length > 0
          ? find(folder, './')
          : behind(folder, entry)
    })
    const inPackage = (from: string, specifier: string): string[] => {
      const name = packageNameOf(specifier)
      const home = homeOf(from)
      const installed = hasInstalled ? upwardFrom(from).map((above) => childOf(above, `node_modules/${name}`)) : []
      const folder =
        (home !== undefined && manifestIn(home)!.name === name ? home : undefined) ??
        innermost(byFolder, from)?.dependencies.find((needed) => needed.name === name)?.path ??
        folders.get(name)
      const entry = `.${specifier.slice(name.length)}`
      if (folder === undefined)
        return isBuiltin(specifier)
          ? []
          : firstFound(installed, (place) =>
              entry === '.' && !manifestIn(place) ? find(place) : entryOf(`${place}\0${entry}`),
            )
      const files = entryOf(`${folder}\0${entry}`)
      // Where the build hides which source an entry comes from, the manifest stands for the whole package.
      return files.length > 0 ? files : [childOf(folder, 'package.json')].filter(isFile)
    }
    /** The field `browser` puts other files in place of some. */
    const inBrowser = (file: string): string[] => {
      const home = homeOf(parentOf(file)) ?? '.'
      const other = stringOf(tableAt(manifestIn(home), 'browser')[`./${below(home, file)}`])
      return other === undefined ? [file] : [file, ...find(resolveFrom(home, other))]
    }

    return (folder, specifier) => {
      const projects = projectsAt(folder)
      const suffixes = suffixesAt(folder)
      const look = (place: string): string[] => find(place, specifier, suffixes)
      if (isRelative(specifier)) {
        const path = resolveFrom(folder, specifier)
        // Node knows no `rootDirs`, and may take a file that the compiler passes over.
        const twins = projects
          .flatMap((project) => project.twinsOf(path))
          .flatMap((twin) => [...find(twin, '', suffixes), ...look(twin)])
        const files = [...look(path), ...twins]
        const sources = firstFound(
          projects.flatMap((project) => project.sourcesOf(path)),
          look,
        )
        return files.length + sources.length === 0 && manifestIn(path)
          ? entryOf(`${path}\0.`)
          : [...files.flatMap(inBrowser), ...sources]
      }
      const byAlias = projects.flatMap((project) => project.aliasesOf(specifier).flatMap(look))
      const home = homeOf(folder)
      // An alias may serve only the compiler, while the runner goes by the manifest.
      const byManifest = specifier.startsWith('#')
        ? home === undefined
          ? []
          : declared(home, tableAt(manifestIn(home), 'imports'), specifier)
        : inPackage(folder, specifier)
      const isAliased = byAlias.some((file) => !DECLARATIONS.test(file))
      return [...byAlias, ...byManifest.filter((file) => !isAliased || !file.endsWith('package.json'))]
    }
  }
  const resolvers = [resolverFor(false), resolverFor(true)]
  const resolved = memoised((key) => {
    const [kind, folder, specifier] = key.split('\0') as [string, string, string]
    return [...new Set(resolvers[Number(kind)]!(folder, specifier))]
  })
  return (from, { specifier }) =>
    resolved(
      `${Number(/\.(?:[cm]?tsx?|vue|svelte|astro)$/.test(from))}\0${parentOf(from)}\0${specifier.replace(/\?.*/, '')}`,
    )
}
