import { remembered, treeKeyOf } from '../repo/remembered.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Layout } from '../workspaces/types.js'

/** What the project is, whatever its map says. */
export interface Overview {
  description?: string
  /** The most used first. */
  stack: { languages: string[]; tools: string[] }
  /** The project's own commands to test, build and lint. */
  commands: string[]
}

export function overviewOf(snapshot: Snapshot, layout: Layout): Promise<Overview> {
  return remembered(snapshot, 'overview', treeKeyOf(snapshot, layout), async (files) =>
    (await import('./derive/stack.js')).deriveOverview(files, [...snapshot.listing.files.keys()].sort(), layout),
  )
}
