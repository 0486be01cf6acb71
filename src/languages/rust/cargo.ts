import { memoised } from '../../util/collections.js'
import { isTable, stringOf, stringsOf, tableAt, type Table } from '../../util/loose-values.js'
import { childOf, holds, resolveFrom, upwardFrom } from '../../util/paths.js'
import type { ManifestReader, ManifestTree, Requirement } from '../shared/ecosystem.js'
import { foldersMatching, lineOfName, parseToml } from '../shared/manifest-text.js'

const FILE = 'Cargo.toml'
const SECTIONS = ['dependencies', 'build-dependencies', 'dev-dependencies']

export const readCargoToml: ManifestReader = (tree, folder) => {
  const toml = tomlOf(tree, folder)
  if (!toml) return undefined
  const { name, description } = tableAt(toml, 'package')
  const inherited = (): unknown => tableAt(rootOf(tree, folder).toml, 'workspace', 'package').description
  return {
    file: childOf(folder, FILE),
    name: stringOf(name),
    description: stringOf(isTable(description) ? inherited() : description),
    members: toml.workspace === undefined ? undefined : membersOf(tree, folder, tableAt(toml, 'workspace')),
    onlyGathers: name === undefined,
    requirements: requirementsOf(tree, folder),
    entries: [resolveFrom(folder, stringOf(tableAt(toml, 'lib').path) ?? 'src/lib.rs')],
  }
}

/** Every member asks for the root's manifest, and for its own several times. */
const parsedIn = new WeakMap<ManifestTree, (folder: string) => Table | undefined>()

function tomlOf(tree: ManifestTree, folder: string): Table | undefined {
  const parse = (home: string): Table | undefined => {
    const text = tree.text(childOf(home, FILE))
    return text === undefined ? undefined : parseToml(childOf(home, FILE), text)
  }
  if (!parsedIn.has(tree)) parsedIn.set(tree, memoised(parse))
  return parsedIn.get(tree)!(folder)
}

function rootOf(tree: ManifestTree, folder: string): { folder: string; toml: Table } {
  for (const above of upwardFrom(folder)) {
    const toml = tomlOf(tree, above)
    if (toml?.workspace !== undefined) return { folder: above, toml }
  }
  return { folder, toml: {} }
}

/** A crate that a member depends on by path is a member too. */
function membersOf(tree: ManifestTree, folder: string, workspace: Table): string[] {
  const written = stringsOf(workspace.members)
  const excluded = stringsOf(workspace.exclude).map((path) => resolveFrom(folder, path))
  const isKept = (path: string): boolean =>
    !excluded.some((left) => holds(left, path)) || written.some((member) => resolveFrom(folder, member) === path)
  const members = new Set([
    folder,
    ...foldersMatching(tree.folders, childOf(folder, 'Cargo.toml'), written).filter(isKept),
  ])
  for (const member of members) {
    for (const { path } of readableRequirements(tree, member))
      if (path !== undefined && holds(folder, path) && isKept(path) && tree.folders.includes(path)) members.add(path)
  }
  return [...members].filter((member) => member !== folder)
}

/** A member that cannot be parsed is reported when it is read itself. */
function readableRequirements(tree: ManifestTree, folder: string): Requirement[] {
  try {
    return requirementsOf(tree, folder)
  } catch {
    return []
  }
}

function requirementsOf(tree: ManifestTree, folder: string): Requirement[] {
  const toml = tomlOf(tree, folder)
  const text = tree.text(childOf(folder, FILE)) ?? ''
  const root = rootOf(tree, folder)
  const patches = tableAt(root.toml, 'patch', 'crates-io')
  const pathIn = (base: string, entry: Table): string | undefined =>
    typeof entry.path === 'string' ? resolveFrom(base, entry.path) : undefined
  const requirementOf = (name: string, written: Table, section: string): Requirement => {
    const entry = written.workspace === true ? tableAt(root.toml, 'workspace', 'dependencies', name) : written
    const patch = tableAt(patches, stringOf(entry.package) ?? name)
    return {
      name,
      // Without a path or a patch it comes from the registry, even if a member has its name.
      path: pathIn(entry === written ? folder : root.folder, entry) ?? pathIn(root.folder, patch),
      line: lineOfName(text, '^\\s{0,8}|dependencies\\.', name, '\\s*[=.\\]]'),
      dev: section === 'dev-dependencies',
    }
  }
  return [toml, ...Object.values(tableAt(toml, 'target'))].flatMap((owner) =>
    SECTIONS.flatMap((section) =>
      Object.entries(tableAt(owner, section)).map(([name, entry]) => requirementOf(name, tableAt(entry), section)),
    ),
  )
}
