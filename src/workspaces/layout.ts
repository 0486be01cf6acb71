import { basename, dirname } from 'node:path'
import type { Config } from '../config/schema.js'
import { remembered } from '../repo/remembered.js'
import type { Snapshot } from '../repo/snapshot.js'
import { isManifest } from './manifest-names.js'
import type { Dependency, Layout, Workspace } from './types.js'

/** The workspaces. Manifests are parsed, and their parsers loaded, only when one of them has changed. */
export function layoutOf(snapshot: Snapshot, { workspace = {} }: Config): Promise<Layout> {
  const manifests = [...snapshot.listing.files.keys()].filter(isManifest).sort()
  const name = folderNameOf(snapshot)
  return remembered(snapshot, 'layout', JSON.stringify([name, workspace, manifests]), async (files) =>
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
