import type { IndexedTree } from '../../../code/indexed-tree.js'
import { JsonEditor } from '../../../repo/config/json-editor.js'
import { parseMap, requireSound, type AuthoredMap } from '../format/authored.js'
import { ResolvedMap } from '../model/resolved-map.js'

export const CHANGE_ACTIONS = ['add', 'move', 'remove'] as const
export const CHANGE_KINDS = ['workspace', 'domain', 'dependency', 'boundary', 'landmark', 'step'] as const

export interface MapEdit {
  action: (typeof CHANGE_ACTIONS)[number]
  kind: (typeof CHANGE_KINDS)[number]
  /** The workspace, domain or flow that is changed. */
  id: string
  /** What it had, and what it has now: a path, or for a dependency the other's id. */
  from?: string
  to?: string
}

/** The map as one step of a sync finds it. Positions in it hold until the step edits what comes before them. */
export interface SyncContext {
  authored: AuthoredMap
  resolvedMap: ResolvedMap
  indexed: IndexedTree
  editor: JsonEditor
  changes: MapEdit[]
}

export type SyncStep = (context: SyncContext) => void | Promise<void>

/** Each step sees the map as the last one left it. */
export async function applySteps(
  steps: readonly SyncStep[],

  indexed: IndexedTree,
  start: AuthoredMap,
): Promise<{ synced: AuthoredMap; changes: MapEdit[] }> {
  const changes: MapEdit[] = []
  let authored = start
  let resolvedMap: ResolvedMap | undefined
  for (const step of steps) {
    if (resolvedMap?.authored !== authored)
      resolvedMap = await ResolvedMap.open(indexed.snapshot, await indexed.layout(), authored)
    const editor = new JsonEditor(authored.text)
    await step({ authored, resolvedMap, indexed, editor, changes })
    if (editor.text !== authored.text) authored = requireSound(parseMap(authored.file, editor.text))
  }
  return { synced: authored, changes }
}
