import { readFileSync, statSync, type Stats } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseJsonDocument } from '../../config/json-document.js'
import { tableAt } from '../../config/loose.js'
import type { Repository } from '../../config/repository.js'
import { resolverFor } from '../../graph/import-graph.js'
import type { Resolver, Sources } from '../../graph/resolver.js'
import type { ModuleSystem } from '../../languages/imports/index.js'
import { decodeText } from '../../repo/decode.js'
import { memoised } from '../../repo/memoised.js'
import { pathWithin, realTarget } from '../../repo/root.js'
import { layoutOf } from '../../workspaces/layout.js'

/** The files under the root as a running program finds them: ignored, secret and linked ones too. */
export interface DiskTree extends Sources {
  isFolder: (path: string) => boolean
  /** Not masked: it is only searched for names. Empty for what is no text. */
  textOf: (path: string) => string
  /** Where an absolute path or a link leads, if that is under the root. */
  targetOf: (path: string) => string | undefined
  resolverOf: (system: ModuleSystem) => Resolver
}

/** A larger file is a compiled program, which names no source. */
const MOST_TEXT_BYTES = 32 * 1024 * 1024

export async function diskTreeOf(repository: Repository): Promise<DiskTree> {
  const { root, config } = repository
  const snapshot = await repository.look().snapshot
  const { files, leftOut } = snapshot.listing
  const statsOf = memoised((path) => statsAt(root, path))
  const isFile = (path: string): boolean => statsOf(path)?.isFile() ?? false
  const textOf = memoised((path) =>
    isFile(path) && statsOf(path)!.size <= MOST_TEXT_BYTES
      ? (decodeText(readFileSync(join(root, path)))?.text.replaceAll('\r\n', '\n') ?? '')
      : '',
  )
  const resolvers: Partial<Record<ModuleSystem, Resolver>> = {}
  const tree: DiskTree = {
    paths: [...files.keys(), ...leftOut.keys()],
    isFile,
    isFolder: (path) => statsOf(path)?.isDirectory() ?? false,
    textOf,
    targetOf: (path) => pathWithin(root, realTarget(resolve(root, path))),
    json: memoised((path) => (isFile(path) ? tableAt(parseJsonDocument(textOf(path)).value) : undefined)),
    packages: (await layoutOf(snapshot, config)).workspaces.flatMap(({ packages }) => packages),
    // These serve the resolver of the JVM, whose programs are taken whole here.
    packageOf: () => undefined,
    definersOf: () => [],
    isTest: () => false,
    resolverOf: (system) => (resolvers[system] ??= resolverFor(system, tree)),
  }
  return tree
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
