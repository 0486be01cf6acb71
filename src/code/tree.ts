import { RepoContextError } from '../output/errors.js'
import type { Cache } from '../repo/cache/private-state.js'
import type { Reader } from '../repo/files/reader.js'
import type { Snapshot } from '../repo/files/snapshot.js'
import type { WorkTree } from '../repo/git/work-tree.js'
import type { Repository } from '../repo/repository.js'
import { stopIfCancelled, type InTurn } from '../util/async.js'
import type { ImportGraph } from './graph/import-graph.js'
import type { GraphInput } from './graph/input.js'
import type { Links } from './graph/links.js'
import type { CodeIndex } from './index/code-index.js'
import { emptyHistory, refreshHistory, type History } from './index/history.js'
import type { MessageIndex } from './index/message-index.js'
import { openSegments, refreshIndex, type Progress, type Refreshed } from './index/refresh.js'
import { IndexStore, type IndexMemory } from './index/store/index-store.js'
import type { Layout } from './workspaces/layout.js'

/** A tree with a fresh index and history. The rest is built when it is first asked for. */
export interface IndexedTree extends Refreshed {
  snapshot: Snapshot
  history: History
  warnings: string[]
  layout: () => Promise<Layout>
  importGraph: () => Promise<ImportGraph>
  /** Imports still lead to the deleted files that are `gone`. */
  links: (gone?: readonly string[]) => Promise<Links>
  /** Undefined without a commit. */
  messages: () => Promise<MessageIndex | undefined>
}

/** What the calls of one session share. */
export interface KeptState {
  memory: IndexMemory | undefined
  /** Calls refresh the index one after the other, so that a build is done once. */
  inTurn: InTurn
  index?: CodeIndex
  /** `key` stands for all that the graph rests on besides that index. */
  graph?: { index: CodeIndex; key: string; links: Links }
}

export interface TreeOptions {
  onProgress?: Progress
  /** In place of the work tree. */
  past?: Snapshot
}

/** The tree as one call sees it. Each part is built on first use, and once. */
export class CodeTree {
  private source: { workTree: WorkTree | undefined; cache: Cache; snapshot: Promise<Snapshot> } | undefined
  private workspaces: Promise<Layout> | undefined
  private store: IndexStore | undefined
  private indexing: Promise<IndexedTree> | undefined
  private reader: Reader | undefined

  constructor(
    readonly repository: Repository,
    private readonly kept: KeptState,
    private readonly options: TreeOptions,
  ) {}

  /** Starts git, so that it works while the caller does something else. */
  start(): NonNullable<CodeTree['source']> {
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

  snapshot(): Promise<Snapshot> {
    return this.start().snapshot
  }

  layout(): Promise<Layout> {
    return (this.workspaces ??= this.snapshot().then(async (snapshot) =>
      (await import('./workspaces/layout.js')).layoutOf(snapshot, this.repository.config),
    ))
  }

  indexed(): Promise<IndexedTree> {
    const store = (this.store ??= new IndexStore(this.start().cache, this.kept.memory))
    return (this.indexing ??= this.kept.inTurn(() => this.refresh(store)))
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
    if (this.reader) this.reader.knownSecrets = undefined
    this.store?.close()
  }

  private async refresh(store: IndexStore): Promise<IndexedTree> {
    const {
      kept,
      options: { onProgress },
    } = this
    const { workTree, snapshot: pending } = this.start()
    const warnings: string[] = []
    // The files are opened while git works on the snapshot.
    const segments = openSegments(store)
    const reading = refreshHistory(workTree, store).catch((error: unknown) => {
      if (!(error instanceof RepoContextError)) throw error
      warnings.push(`History is not used: ${error.message}`)
      return emptyHistory()
    })
    const indexing = pending.then((snapshot) =>
      refreshIndex(snapshot, store, segments, { latest: kept.index, onProgress }),
    )
    // Both must end before their files are closed, even when one fails.
    await Promise.allSettled([reading, indexing])
    const [refreshed, snapshot, history] = [await indexing, await pending, await reading]
    const { index } = refreshed
    if (kept.graph?.index !== index) kept.graph = undefined
    kept.index = index
    stopIfCancelled()

    this.reader = snapshot.reader
    this.reader.knownSecrets = (path, changedAt) => index.secretsOf(path, changedAt)
    for (const path of index.notUnicode) this.reader.notUnicode.add(path)
    const inputOf = async (gone: readonly string[] = []): Promise<GraphInput> => ({
      snapshot,
      index,
      layout: await this.layout(),
      gone,
    })
    let imports: Promise<ImportGraph> | undefined
    return {
      ...refreshed,
      snapshot,
      history,
      warnings,
      layout: () => this.layout(),
      importGraph: () =>
        (imports ??= import('./graph/import-graph.js').then(async ({ ImportGraph }) =>
          ImportGraph.open(await inputOf()),
        )),
      links: async (gone) => this.linksOf(await inputOf(gone)),
      messages: async () =>
        workTree?.head ? (await import('./index/message-index.js')).MessageIndex.open(workTree, store) : undefined,
    }
  }

  private async linksOf(input: GraphInput): Promise<Links> {
    const { index, layout, gone, snapshot } = input
    const key = JSON.stringify([layout, gone, [...snapshot.listing.leftOut]])
    const { graph } = this.kept
    if (graph?.index === index && graph.key === key) return graph.links
    const links = await (await import('./graph/links.js')).Links.open(input, key)
    this.kept.graph = { index, key, links }
    return links
  }
}
