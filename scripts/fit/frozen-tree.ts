import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { openHistory } from '../../src/code/index/history.js'
import { openSegments, refreshIndex } from '../../src/code/index/refresh.js'
import { IndexStore } from '../../src/code/index/store/index-store.js'
import { Session } from '../../src/code/session.js'
import { scopeOf, type Corpus } from '../../src/ranking/scoring/corpus.js'
import { shownLinesOf } from '../../src/repo/redaction/file-text.js'
import { Repository } from '../../src/repo/repository.js'
import { linesOf } from '../../src/util/lines.js'
import { checkOut, checkoutOf, git, type Folders } from './checkout.js'
import type { LabelledTask } from './tasks.js'

/**
 * Lends `use` the task's repository at its commit. The index is kept, so that only the first run checks anything out.
 * After a change to what the index holds, remove `indexes` from the work folder.
 */
export async function withFrozenTree<Result>(
  task: LabelledTask,
  folders: Folders,
  use: (corpus: Corpus) => Promise<Result>,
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
  const store = new IndexStore(cache)
  const history = openHistory(store)!
  const reader = {
    unmasked: (path: string) => ({ text: read(path), encoding: 'utf-8' as const, isVerbatim: true, changedAt: 0 }),
    isOnDisk: () => false,
  }
  const { index } = await refreshIndex(
    { root: checkout, takenAt: Date.now(), listing: { files }, reader },
    store,
    openSegments(store),
  )
  const scope = scopeOf(index, (path) => !task.root || path.startsWith(`${task.root}/`))
  try {
    return await use({
      index,
      history,
      ...scope,
      changed: new Set(),
      textOf: read,
      linesOf: (path) => linesOf(read(path)),
    })
  } finally {
    store.close()
  }
}

async function freeze(task: LabelledTask, folders: Folders, checkout: string, frozen: string): Promise<void> {
  await checkOut(task, folders)
  const { snapshot } = await new Session(checkout).read(
    await Repository.open(checkout, { readsConfig: false }),
    (tree) => tree.indexed(),
  )
  const { cache, listing } = snapshot
  rmSync(frozen, { recursive: true, force: true })
  for (const folder of [frozen, resolve(folders.work, 'blobs')]) mkdirSync(folder, { recursive: true })
  for (const name of ['base', 'overlay', 'history']) {
    if (existsSync(join(cache.writable!, name))) linkSync(join(cache.writable!, name), join(frozen, name))
  }
  writeFileSync(join(frozen, 'files.json'), JSON.stringify([...listing.files]))
}
