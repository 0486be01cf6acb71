import type { Repository } from '../repo/repository.js'
import { turns } from '../util/async.js'
import { DamagedCacheError } from './index/store/container.js'
import { IndexMemory } from './index/store/index-store.js'
import type { KeptState } from './indexed-tree.js'
import { CodeTree, type TreeOptions } from './tree.js'

/**
 * One repository, over any number of calls. A command makes a session and drops it. A server keeps it, and with it
 * the index, the facts of the files and the link graph, for as long as the tree leaves them valid.
 */
export class Session {
  private readonly kept: KeptState

  /** One that does not last reads only the pages of the index that its call needs. */
  constructor(
    readonly root: string,
    { lasts = false } = {},
  ) {
    this.kept = { memory: lasts ? new IndexMemory() : undefined, inTurn: turns() }
  }

  get isIndexed(): boolean {
    return this.kept.index !== undefined
  }

  /**
   * Runs work on the tree as it is now, or on a past one. A damaged index may show in any read, and the work then
   * runs once more on a new one. So it must write nothing before it is done with the index.
   */
  async read<Result>(
    repository: Repository,
    work: (tree: CodeTree) => Result | Promise<Result>,
    options: TreeOptions = {},
  ): Promise<Result> {
    const tree = new CodeTree(repository, this.kept, options)
    try {
      return await work(tree)
    } catch (error) {
      if (!(error instanceof DamagedCacheError) || !tree.discardIndex()) throw error
      return await work(tree)
    } finally {
      tree.close()
    }
  }
}
