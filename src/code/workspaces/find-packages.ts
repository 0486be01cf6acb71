import { hasListedName, type Ecosystem, type Manifest, type Package } from '../../languages/shared/ecosystem.js'
import { ManifestError } from '../../languages/shared/manifest-text.js'
import type { Problem } from '../../output/problems.js'
import { errorAt } from '../../repo/config/problems.js'
import type { Files } from '../../repo/files/cached.js'
import { groupedBy } from '../../util/collections.js'
import { byText, depthOf, holds, parentOf, ROOT } from '../../util/paths.js'
import { roleOfFolder } from '../files/roles.js'

export interface FoundPackages {
  packages: Package[]
  /** The root's manifest, even where it only gathers the others. */
  root: Package | undefined
  problems: Problem[]
}

/**
 * The packages of one ecosystem. Below a manifest that lists members, only those count. Elsewhere a manifest counts
 * under `workspace.roots`, or without that key, unless it lies among tests, examples or vendored code.
 */
export async function findPackages(
  ecosystem: Ecosystem,
  files: Files,
  manifests: readonly string[],
  roots: readonly string[] | undefined,
): Promise<FoundPackages> {
  const names = [...ecosystem.manifests, ...(ecosystem.memberLists ?? [])]
  const own = groupedBy(manifests, (path) => (hasListedName(names, path) ? parentOf(path) : undefined))
  const folders = [...own.keys()].sort((a, b) => depthOf(a) - depthOf(b) || byText(a, b))
  const tree = { ...files, folders, manifestsIn: (folder: string) => own.get(folder) ?? [] }
  const found: FoundPackages = { packages: [], root: undefined, problems: [] }
  const visited = new Set<string>()
  const settled: string[] = []

  const read = async (folder: string, isSure: boolean): Promise<Manifest | undefined> => {
    try {
      return await (
        await ecosystem.loadReader()
      )(tree, folder)
    } catch (error) {
      if (!(error instanceof ManifestError)) throw error
      // A template's manifest need not parse.
      if (!isSure) return undefined
      if (!found.problems.some(({ file }) => file === error.file)) found.problems.push(unreadable(error))
      return { file: error.file, name: '', requirements: [] }
    }
  }
  const visit = async (folder: string, isMember: boolean): Promise<void> => {
    if (visited.has(folder)) return
    visited.add(folder)
    const manifest = await read(folder, isMember || folder === ROOT)
    if (!manifest) return
    const { members, onlyGathers, name } = manifest
    const known = { ...manifest, ecosystem: ecosystem.id, path: folder }
    if (folder === ROOT) found.root = known
    if (isMember || (name !== undefined && (!onlyGathers || members?.includes(folder)))) found.packages.push(known)
    if (members && !manifest.hasOtherMembers) settled.push(folder)
    for (const member of members ?? []) await visit(member, true)
  }

  // Where the product has no such package, one among the tests is test data.
  const isWanted = (folder: string): boolean =>
    isProduct(folder) || (found.packages.length > 0 && ecosystem.isAnywhere?.(folder) === true)
  for (const folder of folders) {
    const isConfigured = roots?.some((root) => holds(root, folder) && depthOf(folder) === depthOf(root) + 1)
    const mayBeOne = !roots || folder === ROOT || roots.some((root) => holds(root, folder))
    if (isConfigured) await visit(folder, true)
    else if (mayBeOne && !settled.some((above) => holds(above, folder)) && isWanted(folder)) await visit(folder, false)
  }
  return found
}

function isProduct(folder: string): boolean {
  return (
    ['source', 'tooling'].includes(roleOfFolder(folder)) &&
    !/(?:^|\/)(?:\.[^/]+|[\w-]*templates?|archetype-resources)(?:\/|$)/.test(folder)
  )
}

function unreadable(error: ManifestError): Problem {
  const fix = 'Correct it; until then its members and dependencies are unknown.'
  return errorAt('unreadable_manifest', error, `This manifest cannot be parsed: ${error.message}`, fix)
}
