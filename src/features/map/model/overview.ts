import type { Layout } from '../../../code/workspaces/layout.js'
import { cached, treeKeyOf } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import type { Overview } from '../format/types.js'

export function loadOverview(snapshot: Snapshot, layout: Layout): Promise<Overview> {
  return cached(snapshot, 'overview', treeKeyOf(snapshot, layout), async (files) =>
    (await import('../derive/stack.js')).deriveOverview(files, [...snapshot.listing.files.keys()].sort(), layout),
  )
}
