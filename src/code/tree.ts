import type { Snapshot } from '../repo/files/snapshot.js'
import type { Repository } from '../repo/repository.js'
import type { Progress } from './index/refresh.js'
import { IndexStore } from './index/store/index-store.js'
import type { IndexedTree, KeptState, TreeSource } from './indexed-tree.js'
import type { Layout } from './workspaces/layout.js'

export interface TreeOptions {
  onProgress?: Progress
  /** A past revision, to be read in place of the work tree. */
  past?: Snapshot
}

/** The tree as one call sees it. Each part is built on first use, and once. */
export class CodeTree {
  private source: TreeSource | undefined
  private workspaces: Promise<Layout> | undefined
  private store: IndexStore | undefined
  private indexing: Promise<IndexedTree> | undefined
  private forgetSecrets: (() => void) | undefined

  constructor(
    readonly repository: Repository,
    private readonly kept: KeptState,
    private readonly options: TreeOptions,
  ) {}

  snapshot(): Promise<Snapshot> {
    return this.start().snapshot
  }

  layout(): Promise<Layout> {
    return (this.workspaces ??= this.snapshot().then(async (snapshot) =>
      (await import('./workspaces/layout.js')).loadLayout(snapshot, this.repository.config),
    ))
  }

  indexed(): Promise<IndexedTree> {
    const source = this.start()
    const store = (this.store ??= new IndexStore(source.cache, this.kept.memory))
    return (this.indexing ??= this.kept.inTurn(async () => {
      const { indexTree } = await import('./indexed-tree.js')
      const indexed = await indexTree(
        { ...source, store, layout: () => this.layout() },
        this.kept,
        this.options.onProgress,
      )
      const { reader } = indexed.snapshot
      reader.knownSecrets = (path, changedAt) => indexed.index.secretsOf(path, changedAt)
      this.forgetSecrets = () => (reader.knownSecrets = undefined)
      return indexed
    }))
  }

  /** The next `indexed` builds it anew. False if this call has not used it. */
  discardIndex(): boolean {
    if (!this.store) return false
    this.store.discard()
    this.close()
    this.store = new IndexStore({ ...this.start().cache, folders: [] }, this.kept.memory)
    this.indexing = undefined
    return true
  }

  close(): void {
    this.forgetSecrets?.()
    this.store?.close()
  }

  /** Starts taking the snapshot, unless that is under way. */
  private start(): TreeSource {
    if (this.source) return this.source
    const {
      repository,
      options: { past },
    } = this
    const { workTree, cache } = past ?? { workTree: repository.workTree, cache: repository.openCache() }
    const snapshot = past ? Promise.resolve(past) : repository.takeSnapshot(cache)
    // A failure is met by whoever waits for the snapshot, which may be later or never. It must not end the process.
    snapshot.catch(() => undefined)
    return (this.source = { workTree, cache, snapshot })
  }
}
