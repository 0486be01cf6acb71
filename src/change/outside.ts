import { baseNameOf, parentOf } from '../repo/folders.js'
import { isManifest } from '../workspaces/manifest-names.js'
import type { Setting } from './setting.js'

/** How manifests point at a folder beside their own. */
const POINTS_OUTWARD = /workspace:|workspace\s*=\s*true|["'\s:]\.\.\/|"\*"|<parent>|\bproject\(/

const outwardTexts = new WeakMap<Setting, string>()

/**
 * Whether the root may depend on a file outside it. That file cannot be read, so this goes by where it lies and by what
 * the root's own files say.
 */
export function leansOn(setting: Setting, path: string): boolean {
  const folders = parentOf(path)
    .split('/')
    .filter((name) => name !== '..')
  // Lockfiles and shared configs lie in the folders above.
  if (folders.length === 0 || folders[0]!.startsWith('.')) return true
  if (!outwardTexts.has(setting)) outwardTexts.set(setting, outwardTextOf(setting))
  const text = outwardTexts.get(setting)!
  return (
    POINTS_OUTWARD.test(text) ||
    folders.some((name) => !/^(?:src|lib|tests?|packages)$/.test(name) && hasWord(text, name))
  )
}

/** Manifests, compiler configs, imports, and the quoted paths that lead upward. */
function outwardTextOf({ snapshot, index, links }: Setting): string {
  const configs = links.paths.filter((path) => isManifest(path) || /^[jt]sconfig.*\.json$/.test(baseNameOf(path)))
  const imports = [...index.stored('imports').values()].map((stored) => stored.replaceAll('../', ''))
  const upward = [...index.stored('hints').values()].flatMap((stored) => stored.match(/\.\.\/\S+/g) ?? [])
  return [
    ...configs.map((path) => snapshot.reader.unmaskedText(path)),
    ...imports,
    ...upward.map((path) => path.replaceAll('../', '')),
  ].join('\n')
}

function hasWord(text: string, name: string): boolean {
  return new RegExp(`(?<![\\w-])${name.replace(/\W/g, '.')}(?![\\w-])`).test(text)
}
