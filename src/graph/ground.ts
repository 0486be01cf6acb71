import type { CodeIndex } from '../indexing/code-index.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { Layout } from '../workspaces/types.js'

/** The files that a graph is made of. */
export interface Ground {
  snapshot: Snapshot
  index: CodeIndex
  layout: Layout
  /** Deleted files. Imports still lead to them, so that what they leave behind is found. */
  gone?: readonly string[]
}

export function pathsOf({ snapshot, gone = [] }: Ground): string[] {
  return [...snapshot.listing.files.keys(), ...gone].sort()
}
