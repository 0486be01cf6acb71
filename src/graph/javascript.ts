import { resolve as resolveEntry } from 'resolve.exports'
import { parseJsonDocument } from '../config/json-document.js'
import { stringsOf, tableAt, type Table } from '../config/loose.js'
import { childOf, parentOf, resolveFrom, upwardFrom } from '../repo/folders.js'
import { memoised } from '../repo/memoised.js'
import { moduleFile, sourceFile } from './javascript-files.js'
import type { Resolver, Sources } from './resolver.js'
import { aliasResolver } from './tsconfig.js'

const CONDITIONS = [{ conditions: ['source', 'development'] }, { require: true }, { conditions: ['types'] }]

export function javascriptResolver({ isFile, text, packages }: Sources): Resolver {
  const jsonOf = memoised((file): Table | undefined =>
    isFile(file) ? tableAt(parseJsonDocument(text(file) ?? '').value) : undefined,
  )
  const manifestIn = (folder: string): Table | undefined => jsonOf(childOf(folder, 'package.json'))
  const aliased = aliasResolver(jsonOf)
  const folders = new Map(
    packages.flatMap(({ ecosystem, name, path }) => (ecosystem === 'npm' && name ? [[name, path]] : [])),
  )

  /** `entry` is `.`, `./sub/path` or `#private`. */
  const entryOf = (folder: string, entry: string): string | undefined => {
    const manifest = manifestIn(folder) ?? {}
    const fields = entry === '.' ? stringsOf([manifest.source, manifest.module, manifest.main]) : []
    const targets = [...declaredTargets(manifest, entry), ...fields, entry]
    return firstOf(targets, (target) => sourceFile(folder, resolveFrom(folder, target), isFile))
  }
  const inWorkspace = memoised((specifier) => {
    const [name = ''] = /^(?:@[^/]+\/)?[^/]+/.exec(specifier) ?? []
    const folder = folders.get(name)
    if (folder === undefined) return undefined
    // Where the build hides which source an entry comes from, the package's own start still names the workspace.
    return (
      entryOf(folder, `.${specifier.slice(name.length)}`) ?? entryOf(folder, '.') ?? childOf(folder, 'package.json')
    )
  })

  const fileOf = (folder: string, specifier: string): string | undefined => {
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const path = resolveFrom(folder, specifier)
      return moduleFile(path, isFile) ?? (manifestIn(path) && entryOf(path, '.'))
    }
    const byAlias = firstOf(aliased(folder, specifier), (path) => moduleFile(path, isFile))
    if (byAlias !== undefined || !specifier.startsWith('#')) return byAlias ?? inWorkspace(specifier)
    const home = upwardFrom(folder).find(manifestIn)
    return home && entryOf(home, specifier)
  }
  const resolved = memoised((key) => [fileOf(...(key.split('\0') as [string, string])) ?? []].flat())
  return (from, { specifier }) => resolved(`${parentOf(from)}\0${specifier.replace(/\?.*/, '')}`)
}

function declaredTargets(manifest: Table, entry: string): string[] {
  return CONDITIONS.flatMap((options) => {
    try {
      return resolveEntry(manifest, entry, options) ?? []
    } catch {
      // The manifest does not offer this entry under these conditions.
      return []
    }
  })
}

function firstOf(paths: readonly string[], fileOf: (path: string) => string | undefined): string | undefined {
  return paths.reduce<string | undefined>((found, path) => found ?? fileOf(path), undefined)
}
