import { roleOfFolder } from '../../../code/files/roles.js'
import { isCode } from '../../../languages/lookup.js'
import { groupedBy } from '../../../util/collections.js'
import { baseNameOf, holds, innermost, parentOf, ROOT, upwardFrom } from '../../../util/paths.js'

/** Up to this many workspaces, each is a domain. */
const MANY_WORKSPACES = 24

/** Folders whose name says only that they hold workspaces. */
const CONTAINER = /^(?:packages|apps|crates|libs?|modules|services|src|projects|components)$/i

/** A folder with this share of the source, in this many files and subfolders, is told by its subfolders. */
const DOMINANT = 0.6
const FEWEST_TO_SPLIT = { files: 30, folders: 3 }

/** A folder that holds this share of its parent's source is only a step on the way, like `src/main/java`. */
const NEARLY_ALL = 0.8

function topOf(path: string): string {
  return path.split('/', 1)[0]!
}

/** For each workspace below the root, the folder of its domain: its own, or one that gathers many. */
export function domainFolders(workspaces: readonly string[]): Map<string, string> {
  const isProduct = (path: string): boolean => roleOfFolder(topOf(path)) === 'source'
  const products = workspaces.filter(isProduct)
  const all = new Set(workspaces)
  const byTop = groupedBy(workspaces, topOf)
  const folderOf = (path: string): string => {
    const top = topOf(path)
    const size = byTop.get(top)!.length
    if (!isProduct(path)) return size > 2 ? top : path
    if (products.length <= MANY_WORKSPACES) return path
    if (!CONTAINER.test(top) && size > 1 && size <= DOMINANT * products.length) return top
    return upwardFrom(path).findLast((outer) => outer !== top && all.has(outer)) ?? path
  }
  return new Map(workspaces.map((path) => [path, folderOf(path)]))
}

/** The folders that tell the parts of what lies outside the workspaces' domains. */
export function otherFolders(paths: readonly string[], sources: readonly string[], taken: readonly string[]): string[] {
  const claimed = new Map(taken.map((folder) => [folder, true]))
  const isFree = (path: string): boolean => path.includes('/') && !path.startsWith('.') && !innermost(claimed, path)
  const freeSources = groupedBy(sources.filter(isFree), topOf)
  const withCode = new Set(paths.filter((path) => isFree(path) && isCode(path)).map(topOf))
  const tops = [...new Set(paths.filter(isFree).map(topOf))].filter(
    // The README of a folder of workspaces makes no part.
    (top) => withCode.has(top) || !taken.some((folder) => holds(top, folder)),
  )
  const dominant = tops.find((top) => (freeSources.get(top)?.length ?? 0) > DOMINANT * sources.length)
  if (dominant === undefined) return tops
  const own = freeSources.get(dominant)!
  const inner = [...subfoldersOf(heartOf(dominant, own), own).keys()]
  return own.length >= FEWEST_TO_SPLIT.files && inner.length >= FEWEST_TO_SPLIT.folders ? [...tops, ...inner] : tops
}

/** Where the files of a folder start to branch. */
export function heartOf(folder: string, files: readonly string[]): string {
  const step = [...subfoldersOf(folder, files)].find(([, held]) => held.length > NEARLY_ALL * files.length)
  return step ? heartOf(...step) : folder
}

/** The files below each folder that lies directly in `folder`. */
export function subfoldersOf(folder: string, files: readonly string[]): Map<string, string[]> {
  const start = folder === ROOT ? 0 : folder.length + 1
  return groupedBy(files, (path) =>
    holds(folder, path) && parentOf(path) !== folder ? path.slice(0, path.indexOf('/', start)) : undefined,
  )
}

export function isNamedLike(folder: string, name: string): boolean {
  const plain = (text: string): string => baseNameOf(text).toLowerCase().replace(/[-_.]/g, '')
  return plain(folder) === plain(name)
}
