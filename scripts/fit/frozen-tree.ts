import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { History, openHistoryFile } from '../../src/indexing/history.js'
import { openSegments, refreshIndex } from '../../src/indexing/refresh.js'
import { withIndex } from '../../src/indexing/with-index.js'
import { shownLinesOf } from '../../src/repo/never-shown/present.js'
import { openCache } from '../../src/repo/private-state.js'
import { takeSnapshot } from '../../src/repo/snapshot.js'
import { openWorkTree } from '../../src/repo/work-tree.js'
import { scopeOf, type Corpus } from '../../src/retrieval/corpus.js'
import { checkOut, checkoutOf, git, type Folders } from './checkout.js'
import type { LabelledTask } from './tasks.js'

/**
 * Lends `use` the task's repository at its commit. The index is kept, so that only the first run checks anything out.
 * After a change to what the index holds, remove `indexes` from the work folder.
 */
export async function withFrozenTree<Result>(
  task: LabelledTask,
  folders: Folders,
  use: (corpus: Corpus) => Result,
): Promise<Result> {
  const checkout = checkoutOf(task, folders)
  const frozen = resolve(folders.work, 'indexes', task.commit)
  if (!existsSync(join(frozen, 'files.json'))) await freeze(task, folders, checkout, frozen)

  const cache = { folders: [frozen], writable: undefined }
  const files = new Map(JSON.parse(readFileSync(join(frozen, 'files.json'), 'utf8')) as [string, string][])
  const read = (path: string): string => {
    const blob = files.get(path)!
    const copy = resolve(folders.work, 'blobs', blob)
    if (!existsSync(copy)) writeFileSync(copy, git(checkout, 'cat-file', 'blob', `${task.commit}:${path}`))
    return shownLinesOf(path, readFileSync(copy)).join('\n')
  }
  const segments = openSegments(cache)
  const history = new History(openHistoryFile(cache)!)
  const reader = {
    unmasked: (path: string) => ({ text: read(path), encoding: 'utf-8' as const, isVerbatim: true, changedAt: 0 }),
    isOnDisk: () => false,
  }
  const { index } = await refreshIndex(
    { root: checkout, cache, takenAt: Date.now(), listing: { files }, reader },
    segments,
  )
  const scope = scopeOf(index, (path) => !task.root || path.startsWith(`${task.root}/`))
  try {
    return use({ index, history, ...scope, changed: new Set(), textOf: read })
  } finally {
    for (const { container } of [...segments, history]) container.close()
  }
}

async function freeze(task: LabelledTask, folders: Folders, checkout: string, frozen: string): Promise<void> {
  await checkOut(task, folders)
  const workTree = await openWorkTree(checkout)
  const cache = openCache(checkout, workTree)
  const snapshot = takeSnapshot(checkout, workTree, [], cache)
  const files = await withIndex({ workTree, cache, snapshot }, (indexed) => [...indexed.snapshot.listing.files])
  rmSync(frozen, { recursive: true, force: true })
  for (const folder of [frozen, resolve(folders.work, 'blobs')]) mkdirSync(folder, { recursive: true })
  for (const name of ['base', 'overlay', 'history']) {
    if (existsSync(join(cache.writable!, name))) linkSync(join(cache.writable!, name), join(frozen, name))
  }
  writeFileSync(join(frozen, 'files.json'), JSON.stringify(files))
}
