import { ecosystemOf, ECOSYSTEMS } from '../../languages/lookup.js'
import type { Dependency, Ecosystem, LinkedPackage, Package, Requirement } from '../../languages/shared/ecosystem.js'
import type { Problem } from '../../output/problems.js'
import { warningAt } from '../../repo/config/problems.js'
import type { Config } from '../../repo/config/schema.js'
import type { Files } from '../../repo/files/cached.js'
import { maskText } from '../../repo/redaction/mask.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf, byText, resolveFrom, ROOT } from '../../util/paths.js'
import { uniqueIds } from '../../util/unique-ids.js'
import { findPackages } from './find-packages.js'
import type { Layout, Workspace } from './layout.js'

/** Reads the manifests. `rootName` names a root package that has no name of its own. */
export async function discover(
  files: Files,
  manifests: readonly string[],
  settings: NonNullable<Config['workspace']>,
  rootName: string,
): Promise<Layout> {
  const folders = (written: string[] = []): string[] => written.map((path) => resolveFrom(ROOT, path))
  const roots = settings.roots?.length ? folders(settings.roots) : undefined
  const found = await Promise.all(ECOSYSTEMS.map((ecosystem) => findPackages(ecosystem, files, manifests, roots)))
  const packages = found.flatMap((each) => each.packages)
  const native = folders(settings.nativeBoundaries).filter((path) => files.has(path))
  const paths = [...new Set([...packages.map(({ path }) => path), ...native])].sort(byText)
  const linker = new DependencyLinker(packages, paths, settings.localPackagePrefixes ?? [])
  const linked = groupedBy(
    packages.map((known) => linker.link(known)),
    ({ path }) => path,
  )
  const packagesAt = (path: string): LinkedPackage[] => linked.get(path) ?? []
  const ids = uniqueIds(paths.map((path) => [nameOf(packagesAt(path), path) || rootName, path]))
  const workspaces = paths.map((path, at): Workspace => ({ id: ids[at]!, path, packages: packagesAt(path) }))
  const rootPackages = found.flatMap(({ root }) => (root ? [linker.link(root)] : []))
  return {
    name: nameOf(rootPackages, ROOT).replace(/^(?:root|monorepo|workspace)$/, '') || rootName,
    workspaces,
    rootPackages,
    problems: [...found.flatMap(({ problems }) => problems), ...linker.problems.values()],
  }
}

function nameOf(packages: readonly LinkedPackage[], path: string): string {
  const named = packages.find(({ name }) => name)
  if (!named) return path === ROOT ? '' : baseNameOf(path)
  return ecosystemOf(named).workspaceNameOf?.(named.name!, path) ?? named.name!
}

/** A framework that only the tests need says nothing about the product. */
function toolsAmong(
  requirements: readonly Requirement[],
  { frameworks = [], developmentTools = [] }: Ecosystem,
): string[] {
  const names = requirements.flatMap(({ name: written, dev }) => {
    const name = written.toLowerCase()
    return developmentTools.includes(name) || (!dev && frameworks.includes(name)) ? [name] : []
  })
  return [...new Set(names)]
}

/** Turns what packages require into dependencies on workspaces. */
class DependencyLinker {
  readonly problems = new Map<string, Problem>()
  private readonly known: Set<string>
  private readonly byKey = new Map<string, string>()

  constructor(
    packages: readonly Package[],
    private readonly paths: readonly string[],
    private readonly localPrefixes: readonly string[],
  ) {
    this.known = new Set(paths)
    for (const { ecosystem, keys, name, path } of packages.toReversed())
      for (const key of keys ?? (name ? [name] : [])) this.byKey.set(`${ecosystem} ${key}`, path)
  }

  link({ ecosystem, path: home, file, name, description, scripts, entries, requirements }: Package): LinkedPackage {
    const dependencies = requirements.flatMap(({ name, key, path: written, line, dev }): Dependency[] => {
      const path = written ?? (key && (this.byKey.get(`${ecosystem} ${key}`) ?? this.byPrefix(key, file, line)))
      return path && path !== home && this.known.has(path) ? [{ path, name, file, line, dev }] : []
    })
    return {
      ecosystem,
      path: home,
      file,
      name: name && maskText(name).toWellFormed(),
      description,
      scripts,
      entries,
      dependencies,
      tools: toolsAmong(requirements, ecosystemOf({ ecosystem })),
    }
  }

  /** A name that is ours by its prefix may stand for a folder that has no manifest. */
  private byPrefix(key: string, file: string, line: number): string | undefined {
    const prefix = this.localPrefixes.find((known) => key.startsWith(known))
    if (prefix === undefined) return undefined
    const path = this.paths.find((known) => baseNameOf(known) === key.slice(prefix.length))
    if (path === undefined) {
      const message = `${key} is ours by workspace.localPackagePrefixes, but no workspace has that name.`
      const fix = 'Correct the name, add its folder to workspace.roots, or narrow the prefix.'
      this.problems.set(`${file} ${key}`, warningAt('unknown_package', { file, line }, message, fix))
    }
    return path
  }
}
