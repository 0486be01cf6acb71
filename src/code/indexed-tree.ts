import { RepoContextError } from '../output/errors.js'
import type { Cache } from '../repo/cache/private-state.js'
import type { Snapshot } from '../repo/files/snapshot.js'
import type { WorkTree } from '../repo/git/work-tree.js'
import { stopIfCancelled, type InTurn } from '../util/async.js'
import type { ImportGraph } from './graph/import-graph.js'
import type { GraphInput } from './graph/input.js'
import type { Links } from './graph/links.js'
import type { CodeIndex } from './index/code-index.js'
import { emptyHistory, refreshHistory, type History } from './index/history.js'
import type { MessageIndex } from './index/message-index.js'
import { openSegments, refreshIndex, type Progress, type Refreshed } from './index/refresh.js'
import type { IndexMemory, IndexStore } from './index/store/index-store.js'
import type { SymbolGraph } from './symbols/symbol-graph.js'
import type { Layout } from './workspaces/layout.js'

/** A tree with a fresh index and history. The rest is built when it is first asked for. */
export interface IndexedTree extends Refreshed {
  snapshot: Snapshot
  history: History
  warnings: string[]
  layout: () => Promise<Layout>
  importGraph: () => Promise<ImportGraph>
  /** Imports still lead to the deleted files that are `gone`. What the `changed` files need is brought up to date. */
  links: (gone?: readonly string[], changed?: readonly string[]) => Promise<Links>
  symbols: (gone?: readonly string[]) => Promise<SymbolGraph>
  /** The index of commit messages. Undefined where there is no commit. */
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

/** Where a tree comes from. Its snapshot may still be under way. */
export interface TreeSource {
  workTree: WorkTree | undefined
  cache: Cache
  snapshot: Promise<Snapshot>
}

/** Brings the index and the history up to date. What the session has `kept` is reused wherever it still holds. */
export async function indexTree(
  { workTree, snapshot: pending, store, layout }: TreeSource & { store: IndexStore; layout: () => Promise<Layout> },
  kept: KeptState,
  onProgress: Progress | undefined,
): Promise<IndexedTree> {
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

  for (const path of index.notUnicode) snapshot.reader.notUnicode.add(path)
  const inputOf = async (gone: readonly string[] = []): Promise<GraphInput> => ({
    snapshot,
    index,
    layout: await layout(),
    gone,
  })
  let imports: Promise<ImportGraph> | undefined
  let symbols: Promise<SymbolGraph> | undefined
  const openImports = async (gone?: readonly string[]): Promise<ImportGraph> =>
    (await import('./graph/import-graph.js')).ImportGraph.open(await inputOf(gone))
  const importGraph = (): Promise<ImportGraph> => (imports ??= openImports())
  const links = async (gone?: readonly string[], changed: readonly string[] = []): Promise<Links> =>
    loadLinks(await inputOf(gone), changed, kept)
  const openSymbols = async (gone?: readonly string[]): Promise<SymbolGraph> =>
    (await import('./symbols/symbol-graph.js')).SymbolGraph.open({
      snapshot,
      index,
      imports: await (gone ? openImports(gone) : importGraph()),
      links: () => links(gone),
      onProgress,
    })
  return {
    ...refreshed,
    snapshot,
    history,
    warnings,
    layout,
    importGraph,
    links,
    symbols: (gone) => (gone?.length ? openSymbols(gone) : (symbols ??= openSymbols())),
    messages: async () =>
      workTree?.head ? (await import('./index/message-index.js')).MessageIndex.open(workTree, store) : undefined,
  }
}

async function loadLinks(input: GraphInput, changed: readonly string[], kept: KeptState): Promise<Links> {
  const { index, layout, gone, snapshot } = input
  const key = JSON.stringify([layout, gone, [...snapshot.listing.leftOut]])
  const { graph } = kept
  const open = async (): Promise<Links> => (await import('./graph/links.js')).Links.open(input, key)
  const known = graph?.index === index && graph.key === key ? graph.links : await open()
  const links = (await known.dropIfOutdated(input, changed)) ? await open() : known
  kept.graph = { index, key, links }
  return links
}
