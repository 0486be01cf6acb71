import { join } from 'node:path'
import { RepoContextError } from '../receipt/errors.js'
import { stopIfCancelled } from '../repo/cancellation.js'
import { discard, type Cache } from '../repo/private-state.js'
import type { Reader } from '../repo/reader.js'
import type { Snapshot } from '../repo/snapshot.js'
import type { WorkTree } from '../repo/work-tree.js'
import { emptyHistory, openHistoryFile, refreshHistory, type History } from './history.js'
import { openSegments, refreshIndex, type Progress, type Refreshed } from './refresh.js'
import { DamagedCacheError, type Container } from './store/container.js'

export interface Indexed extends Refreshed {
  snapshot: Snapshot
  history: History
  warnings: string[]
}

export interface Tree {
  workTree: WorkTree | undefined
  cache: Cache
  /** Still under way, so that the caches are opened while git works. */
  snapshot: Promise<Snapshot>
}

/** Lends `use` a fresh index and history. Damage may surface in any read, so `use` is then run again on new ones. */
export async function withIndex<Result>(
  tree: Tree,
  use: (indexed: Indexed) => Result | Promise<Result>,
  onProgress?: Progress,
): Promise<Result> {
  try {
    return await attempt(tree, tree.cache, use, onProgress)
  } catch (error) {
    if (!(error instanceof DamagedCacheError)) throw error
    const { writable } = tree.cache
    if (writable) for (const name of ['base', 'overlay', 'history', 'messages']) discard(join(writable, name))
    return attempt(tree, { ...tree.cache, folders: [] }, use, onProgress)
  }
}

async function attempt<Result>(
  tree: Tree,
  cache: Cache,
  use: (indexed: Indexed) => Result | Promise<Result>,
  onProgress: Progress | undefined,
): Promise<Result> {
  const opened: (Container | undefined)[] = []
  const refresh = async (): Promise<Indexed> => {
    const warnings: string[] = []
    const segments = openSegments(cache)
    const historyFile = openHistoryFile(cache)
    opened.push(historyFile, ...segments.map(({ container }) => container))
    const reading = refreshHistory(tree.workTree, cache, historyFile).catch((error: unknown) => {
      if (!(error instanceof RepoContextError)) throw error
      warnings.push(`History is not used: ${error.message}`)
      return emptyHistory()
    })
    const indexing = tree.snapshot.then((snapshot) => refreshIndex(snapshot, segments, onProgress))
    // Both must end before their files are closed, even when one fails.
    await Promise.allSettled([reading, indexing])
    const [refreshed, snapshot] = [await indexing, await tree.snapshot]
    for (const path of refreshed.index.notUnicode) snapshot.reader.notUnicode.add(path)
    return { ...refreshed, snapshot, history: await reading, warnings }
  }
  let reader: Reader | undefined
  try {
    const indexed = await (cache.memory?.inTurn(refresh) ?? refresh())
    stopIfCancelled()
    reader = indexed.snapshot.reader
    reader.knownSecrets = (path, changedAt) => indexed.index.secretsOf(path, changedAt)
    return await use(indexed)
  } finally {
    if (reader) reader.knownSecrets = undefined
    for (const container of opened) container?.close()
  }
}
