import { isCode } from '../../languages/index.js'
import { baseNameOf, childOf, parentOf, ROOT, upwardFrom } from '../../repo/folders.js'
import type { Draft, Group } from './draft.js'
import { Link } from './kinds.js'

export function linkPython(draft: Draft, path: string): void {
  const folder = parentOf(path)
  const isPackage = baseNameOf(path) === '__init__.py'
  const above = isPackage ? (folder === ROOT ? [] : upwardFrom(parentOf(folder))) : upwardFrom(folder)
  const parent = above.map((each) => childOf(each, '__init__.py')).find((file) => draft.isFile(file))
  if (parent !== undefined) draft.link(path, parent, Link.parent)
}

/** All code in the package of an `__init__.py`. */
export function pythonModules(draft: Draft, init: string): Group {
  const isLoadable = (path: string): boolean => isCode(path) && draft.canSee(init, path)
  return { key: `modules ${init}`, members: () => draft.under(parentOf(init)).filter(isLoadable) }
}
