import { dirname, posix } from 'node:path'
import { groupedBy, memoised } from './collections.js'

/** The root as a folder. Other folders are written without a leading dot or a trailing slash. */
export const ROOT = '.'

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/')
  return slash < 0 ? ROOT : path.slice(0, slash)
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function childOf(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`
}

/** Where a path that is written in `folder` leads. It may lead out of the root, and then matches no listed file. */
export function resolveFrom(folder: string, written: string): string {
  return posix.join(folder, written.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '')
}

export function depthOf(path: string): number {
  return path === ROOT ? 0 : path.split('/').length
}

/** Whether `path` is the folder or lies in it. */
export function holds(folder: string, path: string): boolean {
  return folder === ROOT || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'))
}

/** The rest of a path that the folder holds. */
export function below(folder: string, path: string): string {
  return folder === ROOT ? path : path === folder ? ROOT : path.slice(folder.length + 1)
}

/** The path itself, then each folder above it up to the root. */
export function upwardFrom(path: string): string[] {
  const paths = [path]
  while (path !== ROOT) paths.push((path = parentOf(path)))
  return paths
}

/** The value of the innermost key that holds the path. */
export function innermost<Value>(byPath: ReadonlyMap<string, Value>, path: string): Value | undefined {
  for (; !byPath.has(path); path = parentOf(path)) if (path === ROOT) return undefined
  return byPath.get(path)
}

/** An order that is the same in every locale. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

/** The text as written, then with its accents composed or decomposed where that differs. They look the same. */
export function spellingsOf(text: string): string[] {
  return /[\u0080-\uffff]/.test(text) ? [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])] : [text]
}

/** Gives the paths that end in some whole parts, when they are spelled by `spell`. */
export function endingFinder(
  paths: readonly string[],
  spell = (path: string): string => path,
): (ending: string) => string[] {
  let byLastPart: Map<string, string[]> | undefined
  return memoised((ending) => {
    byLastPart ??= groupedBy(paths, (path) => baseNameOf(spell(path)))
    return (byLastPart.get(baseNameOf(ending)) ?? []).filter((path) => `/${spell(path)}`.endsWith(`/${ending}`))
  })
}
/** Like `parentOf`, but empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

/** The first folder on disk that is accepted, from `start` upward. */
export function nearest(start: string, accepts: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (accepts(folder)) return folder
    if (dirname(folder) === folder) return undefined
  }
}
