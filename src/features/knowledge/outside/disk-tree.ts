import { readFileSync, statSync, type Stats } from 'node:fs'
import { join, resolve } from 'node:path'
import { loadResolvers, resolversFor, sourcesOf } from '../../../code/graph/import-graph.js'
import { loadLayout } from '../../../code/workspaces/layout.js'
import { MODULE_SYSTEMS } from '../../../languages/lookup.js'
import type { ModuleSystem } from '../../../languages/shared/language.js'
import type { Resolver, ResolverInput } from '../../../languages/shared/resolver.js'
import { parseJsonDocument } from '../../../repo/config/json-document.js'
import { pathWithin, realTarget } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'
import { memoised } from '../../../util/collections.js'
import { decodeText } from '../../../util/decode.js'
import { tableAt } from '../../../util/loose-values.js'

/** The files under the root as a running program finds them: ignored, secret and linked ones too. */
export interface DiskTree extends ResolverInput {
  isFolder: (path: string) => boolean
  /** Not masked: it is only searched for names. Empty for what is no text. */
  textOf: (path: string) => string
  /** Where an absolute path or a link leads, if that is under the root. */
  targetOf: (path: string) => string | undefined
  resolverOf: (system: ModuleSystem) => Resolver
}

/** A larger file is a compiled program, which names no source. */
const MOST_TEXT_BYTES = 32 * 1024 * 1024

export async function openDiskTree(repository: Repository): Promise<DiskTree> {
  const { root, config } = repository
  const snapshot = await repository.takeSnapshot()
  const { files, leftOut } = snapshot.listing
  const statsOf = memoised((path) => statsAt(root, path))
  const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false
  const textOf = memoised((path) =>
    isFile(path) && statsOf(path)!.size <= MOST_TEXT_BYTES
      ? (decodeText(readFileSync(join(root, path)))?.text.replaceAll('\r\n', '\n') ?? '')
      : '',
  )
  const tree: Omit<DiskTree, 'resolverOf'> = {
    paths: [...files.keys(), ...leftOut.keys()],
    isFile,
    isFolder: (path) => statsOf(path)?.isDirectory() ?? false,
    textOf,
    targetOf: (path) => pathWithin(root, realTarget(resolve(root, path))),
    text: (path) => (isFile(path) ? textOf(path) : undefined),
    json: memoised((path) => (isFile(path) ? tableAt(parseJsonDocument(textOf(path)).value) : undefined)),
    packages: (await loadLayout(snapshot, config)).workspaces.flatMap(({ packages }) => packages),
    // A language whose resolver needs these has its programs taken whole.
    packageOf: () => undefined,
    declaredIn: () => [],
    importsOf: () => [],
    definersOf: () => [],
    isTest: () => false,
  }
  // An ignored file may be in any language.
  const resolvers = await loadResolvers(MODULE_SYSTEMS.filter(({ listsNoNames }) => !listsNoNames))
  return { ...tree, resolverOf: resolversFor(resolvers, tree, sourcesOf(tree.paths)) }
}

function statsAt(root: string, path: string): Stats | undefined {
  const file = resolve(root, path)
  try {
    return pathWithin(root, file) === undefined ? undefined : statSync(file, { throwIfNoEntry: false })
  } catch {
    // A word of a script is often no valid path.
    return undefined
  }
}
