import { JsonEditor } from '../config/json-editor.js'
import type { Repository } from '../config/repository.js'
import type { Indexed } from '../indexing/with-index.js'
import { Atlas } from '../map/atlas.js'
import { parseMap, requireSound, type AuthoredMap } from '../map/authored.js'

export const CHANGE_ACTIONS = ['add', 'move', 'remove'] as const
export const CHANGE_KINDS = ['workspace', 'domain', 'dependency', 'boundary', 'landmark', 'step'] as const

export interface Change {
  action: (typeof CHANGE_ACTIONS)[number]
  kind: (typeof CHANGE_KINDS)[number]
  /** The workspace, domain or flow that is changed. */
  id: string
  /** What it had, and what it has now: a path, or for a dependency the other's id. */
  from?: string
  to?: string
}

/** The map as one step of a sync finds it. Positions in it hold until the step edits what comes before them. */
export interface Draft {
  authored: AuthoredMap
  atlas: Atlas
  indexed: Indexed
  editor: JsonEditor
  changes: Change[]
}

export type Step = (draft: Draft) => void | Promise<void>

/** Each step sees the map as the last one left it. */
export async function applySteps(
  steps: readonly Step[],
  repository: Repository,
  indexed: Indexed,
  start: AuthoredMap,
): Promise<{ synced: AuthoredMap; changes: Change[] }> {
  const changes: Change[] = []
  let authored = start
  let atlas: Atlas | undefined
  for (const step of steps) {
    if (atlas?.authored !== authored) atlas = await Atlas.open(repository, indexed.snapshot, authored)
    const editor = new JsonEditor(authored.text)
    await step({ authored, atlas, indexed, editor, changes })
    if (editor.text !== authored.text) authored = requireSound(parseMap(authored.file, editor.text))
  }
  return { synced: authored, changes }
}
