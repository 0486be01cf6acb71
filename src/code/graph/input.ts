import type { Snapshot } from '../../repo/files/snapshot.js'
import type { CodeIndex } from '../index/code-index.js'
import type { Layout } from '../workspaces/layout.js'

/** The files that a graph is made of. */
export interface GraphInput {
  snapshot: Snapshot
  index: CodeIndex
  layout: Layout
  /** Deleted files. Imports still lead to them, so that what they leave behind is found. */
  gone: readonly string[]
}

export function pathsOf({ snapshot, gone }: GraphInput): string[] {
  return [...snapshot.listing.files.keys(), ...gone].sort()
}
