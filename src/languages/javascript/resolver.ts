import { resolve as resolveEntry, type Options } from 'resolve.exports'
import { memoised } from '../../util/collections.js'
import { stringsOf, type Table } from '../../util/loose-values.js'
import { childOf, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'
import { isRelative, moduleFile, packageNameOf, sourceFile, twinsOf } from './module-files.js'
import { aliasResolver } from './tsconfig.js'

const CONDITIONS = [
  { conditions: ['source', 'development'] },
  {},
  { require: true },
  { browser: true },
  { conditions: ['worker'] },
]

export function createResolver({ isFile, json, packages }: ResolverInput): Resolver {
  const manifestIn = (folder: string): Table | undefined => json(childOf(folder, 'package.json'))
  const aliased = aliasResolver(json)
  const folders = new Map(
    packages.flatMap(({ ecosystem, name, path }) => (ecosystem === 'npm' && name ? [[name, path]] : [])),
  )

  /** `entry` is `.`, `./sub/path` or `#private`. Which condition holds is up to the runner, so all count. */
  const entryOf = (folder: string, entry: string): string[] => {
    const manifest = manifestIn(folder) ?? {}
    const fileOf = (target: string): string | undefined => sourceFile(folder, resolveFrom(folder, target), isFile)
    const declared = CONDITIONS.flatMap((options) => firstOf(declaredTargets(manifest, entry, options), fileOf) ?? [])
    if (declared.length > 0) return [...new Set(declared)]
    const fields = entry === '.' ? stringsOf([manifest.source, manifest.module, manifest.main]) : []
    const types = declaredTargets(manifest, entry, { conditions: ['types'] })
    return [firstOf([...fields, entry, ...types], fileOf) ?? []].flat()
  }
  const inWorkspace = memoised((specifier) => {
    const name = packageNameOf(specifier)
    const folder = folders.get(name)
    if (folder === undefined) return []
    const files = entryOf(folder, `.${specifier.slice(name.length)}`)
    // Where the build hides which source an entry comes from, the manifest stands for the whole package.
    return files.length > 0 ? files : [childOf(folder, 'package.json')]
  })

  const filesOf = (folder: string, specifier: string): string[] => {
    if (isRelative(specifier)) {
      const path = resolveFrom(folder, specifier)
      const file = moduleFile(path, isFile)
      return file === undefined ? (manifestIn(path) ? entryOf(path, '.') : []) : [file, ...twinsOf(file, path, isFile)]
    }
    const byAlias = firstOf(aliased(folder, specifier), (path) => moduleFile(path, isFile))
    // An alias to declarations serves only the compiler, and the runner goes by the manifest.
    if (byAlias !== undefined && !/\.d\.[cm]?ts$/.test(byAlias)) return [byAlias]
    const home = specifier.startsWith('#') ? upwardFrom(folder).find(manifestIn) : undefined
    return [...new Set([byAlias ?? [], home === undefined ? inWorkspace(specifier) : entryOf(home, specifier)].flat())]
  }
  const resolved = memoised((key) => filesOf(...(key.split('\0') as [string, string])))
  return (from, { specifier }) => resolved(`${parentOf(from)}\0${specifier.replace(/\?.*/, '')}`)
}

function declaredTargets(manifest: Table, entry: string, options: Options): string[] {
  try {
    return resolveEntry(manifest, entry, options) ?? []
  } catch {
    // The manifest does not offer this entry under these conditions.
    return []
  }
}

function firstOf(paths: readonly string[], fileOf: (path: string) => string | undefined): string | undefined {
  return paths.reduce<string | undefined>((found, path) => found ?? fileOf(path), undefined)
}
