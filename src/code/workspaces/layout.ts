import { basename, dirname } from 'node:path'
import { ecosystemOf } from '../../languages/lookup.js'
import type { Dependency, LinkedPackage } from '../../languages/shared/ecosystem.js'
import type { Language } from '../../languages/shared/language.js'
import type { Problem } from '../../output/problems.js'
import type { Config } from '../../repo/config/schema.js'
import { cached } from '../../repo/files/cached.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { isManifest } from '../files/file-kinds.js'

/** A folder that is built on its own. */
export interface Workspace {
  id: string
  path: string
  /** One for each ecosystem that has a manifest here; none for a native boundary. */
  packages: LinkedPackage[]
}

/** What the manifests say about the repository. */
export interface Layout {
  name: string
  /** The workspaces, in order of their paths. */
  workspaces: Workspace[]
  /** The root's manifests, also those that only gather members. */
  rootPackages: LinkedPackage[]
  problems: Problem[]
}

/** The workspaces. Manifests are parsed, and their parsers loaded, only when one of them has changed. */
export function loadLayout(snapshot: Snapshot, { workspace = {} }: Config): Promise<Layout> {
  const manifests = [...snapshot.listing.files.keys()].filter(isManifest).sort()
  const name = folderNameOf(snapshot)
  return cached(snapshot, 'layout', JSON.stringify([name, workspace, manifests]), async (files) =>
    (await import('./discover.js')).discover(files, manifests, workspace, name),
  )
}

/** One for each workspace that it needs; a dependency of the code wins over one of the tests. */
export function dependenciesOf({ packages }: Workspace): Dependency[] {
  const all = packages.flatMap(({ dependencies }) => dependencies).sort((a, b) => Number(a.dev) - Number(b.dev))
  return all.filter(({ path }, at) => all.findIndex((other) => other.path === path) === at)
}

/** All worktrees of a repository go by the name of the first. */
function folderNameOf({ root, workTree }: Snapshot): string {
  const isTop = workTree?.prefix === '' && basename(workTree.commonDir) === '.git'
  return basename(isTop ? dirname(workTree.commonDir) : root) || 'root'
}

/** The packages of the repository that are in a language. */
export function packagesIn({ workspaces }: Layout, { ecosystems = [] }: Language): LinkedPackage[] {
  return workspaces.flatMap(({ packages }) => packages).filter((known) => ecosystems.includes(ecosystemOf(known)))
}
