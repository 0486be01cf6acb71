import { groupedBy, memoised } from '../../../util/collections.js'
import { baseNameOf, below, childOf, upwardFrom } from '../../../util/paths.js'
import type { Manifest, ManifestReader, ManifestTree } from '../../shared/ecosystem.js'
import { LISTS, topOf } from './lists.js'
import { readCMakeProject } from './project.js'

/** Such a folder is a part of the project above it, although it has targets. */
const PART = /^(?:src|sources?|lib|include)$/i
const NO_PRODUCT = /(?:^|\/)(?:\w*[-_]?tests?|testing|examples?|samples?|bench\w*|docs?|fuzz\w*)(?:\/|$)/i

const readers = new WeakMap<ManifestTree, (top: string) => Map<string, Manifest>>()

/** A workspace is a folder that declares a project, or a library or a program of the product. */
export const readCMakeLists: ManifestReader = (tree, folder) => {
  if (!readers.has(tree))
    readers.set(
      tree,
      memoised((top) => manifestsUnder(tree, top)),
    )
  const manifestsAt = readers.get(tree)!
  // The lists above may not lead here.
  return (
    manifestsAt(topOf(tree, folder)).get(folder) ??
    (/^[ \t]*project\s*\(/im.test(tree.text(childOf(folder, LISTS)) ?? '')
      ? manifestsAt(folder).get(folder)
      : undefined)
  )
}

function manifestsUnder(tree: ManifestTree, top: string): Map<string, Manifest> {
  const { projects, targets } = readCMakeProject(tree, top)
  const all = [...new Set(targets.values())]
  const isOfProduct = (folder: string): boolean => !NO_PRODUCT.test(below(top, folder))
  const isOwn = (folder: string): boolean =>
    projects.has(folder) || (!PART.test(baseNameOf(folder)) && isOfProduct(folder))
  const homes = new Set([
    top,
    ...[...projects.keys()].filter(isOfProduct),
    ...all.map(({ folder }) => folder).filter((folder) => isOwn(folder) && isOfProduct(folder)),
  ])
  const homeOf = (folder: string): string => upwardFrom(folder).find((above) => homes.has(above)) ?? top
  const byHome = groupedBy(all, ({ folder }) => homeOf(folder))
  return new Map(
    [...homes].map((home) => {
      const own = byHome.get(home) ?? []
      const requirements = own.flatMap(({ folder, links }) =>
        links.map(({ name, line }) => ({
          name: targets.has(name) ? name : name.split('::')[0]!,
          ...(targets.has(name) && { path: homeOf(targets.get(name)!.folder) }),
          line: folder === home ? line : 1,
          dev: !isOfProduct(folder),
        })),
      )
      const { name = home === top ? '' : baseNameOf(home), description } = projects.get(home) ?? {}
      // A list that only gathers folders has no code of its own.
      const onlyGathers = own.length === 0 && homes.size > 1
      return [home, { file: childOf(home, LISTS), name, description, onlyGathers, requirements }]
    }),
  )
}
