import type { Repository } from '../config/repository.js'
import type { SearchSpace } from '../context/search-space.js'
import type { Progress } from '../indexing/refresh.js'
import { withIndex, type Indexed, type Tree } from '../indexing/with-index.js'
import { parseMap } from '../map/authored.js'
import { mapPathOf } from '../map/location.js'
import { ifUsable, usableMap } from '../map/usable.js'
import { RepoContextError } from '../receipt/errors.js'
import { CacheMemory } from '../repo/cache-memory.js'
import { LACKS_OBJECTS } from '../repo/git.js'
import { groupedBy } from '../repo/grouped.js'
import { PastSnapshots } from '../repo/past-snapshot.js'
import { pathMatcher } from '../repo/path-matcher.js'
import { pathWithin } from '../repo/root.js'
import { feedbackFiles } from './calibration/feedback.js'

export const LACKS_FILES = 'This clone lacks some files of past revisions, so they are left out.'

interface Searching {
  /** A suite's file, by absolute path. Like the feedback, it holds the very queries and would be their best match. */
  unsearched?: string
  profile?: string
  /** For the work tree's index. Those of past revisions are part of a case's work. */
  onProgress?: Progress
  /** Called between the parts of the work, which it ends by throwing. */
  stopIfLate?: () => void
  /** Where a past revision's index is stored. Without it, in memory alone. */
  pastFolder?: string
}

/** A repository as it is, and as it was at any commit: with the files, the map and the history of that time. */
export class Revisions {
  readonly warnings = new Set<string>()
  /** Each revision's index is made from the last one's. */
  private readonly memory = new CacheMemory()
  private past: PastSnapshots | undefined

  constructor(
    readonly repository: Repository,
    private readonly searching: Searching = {},
  ) {}

  /** Without a commit, the work tree. */
  async at<Result>(commit: string | undefined, use: (space: SearchSpace) => Result | Promise<Result>): Promise<Result> {
    const { repository } = this
    const { unsearched, profile, onProgress, stopIfLate } = this.searching
    stopIfLate?.()
    const hidden = new Set(
      [unsearched ?? [], feedbackFiles(repository)].flat().map((file) => pathWithin(repository.root, file)),
    )
    const lend = async (indexed: Indexed): Promise<Result> => {
      const inProfile = await repository.scope(indexed.snapshot, profile, [])
      const { authored, warnings } = commit === undefined ? await usableMap(repository) : this.pastMap(indexed)
      const result = await use({
        repository,
        indexed,
        authored,
        inScope: (path) => !hidden.has(path) && inProfile(path),
      })
      for (const warning of [...warnings, ...indexed.warnings]) this.warnings.add(warning)
      return result
    }
    return withIndex(commit === undefined ? repository.look() : await this.treeAt(commit), lend, (done, total) => {
      stopIfLate?.()
      if (commit === undefined) onProgress?.(done, total)
    })
  }

  /** Opens each revision once, in the order in which the cases first name it. */
  async visit<One extends { commit?: string }, Result>(
    cases: readonly One[],
    use: (space: SearchSpace, one: One) => Promise<Result>,
  ): Promise<Map<One, Result>> {
    const results = new Map<One, Result>()
    for (const group of groupedBy(cases, ({ commit }) => commit ?? '').values())
      await this.at(group[0]!.commit, async (space) => {
        for (const one of group) if (!results.has(one)) results.set(one, await use(space, one))
      })
    return results
  }

  private async treeAt(commit: string): Promise<Tree> {
    const { root, config } = this.repository
    // Anew each time: a file that is edited during a long run must not pass for its past self.
    const present = await this.repository.look().snapshot
    const { pastFolder } = this.searching
    const cache = {
      folders: [pastFolder ?? [], present.cache.folders].flat(),
      writable: pastFolder,
      memory: this.memory,
    }
    const workTree = { ...present.workTree!, head: commit }
    this.past ??= new PastSnapshots(await pathMatcher(root, config.source?.ignoredPaths ?? []), cache)
    const snapshot = await withPastObjects(this.past.take(present, workTree))
    if ([...snapshot.listing.leftOut.values()].includes('unreadable')) this.warnings.add(LACKS_FILES)
    return { workTree, cache, snapshot: Promise.resolve(snapshot) }
  }

  private pastMap({ snapshot }: Indexed): ReturnType<typeof ifUsable> {
    const file = mapPathOf(this.repository)
    const text = snapshot.reader.unmaskedText(file)
    return { authored: text === '' ? undefined : ifUsable(parseMap(file, text)).authored, warnings: [] }
  }
}

/** Git's own remedy, to show the commit once, would have to be applied to every file. */
export async function withPastObjects<Result>(reading: Promise<Result>): Promise<Result> {
  try {
    return await reading
  } catch (error) {
    if (!(error instanceof RepoContextError) || error.hint !== LACKS_OBJECTS) throw error
    const message = 'This partial clone lacks the files of past revisions, and nothing is ever fetched.'
    throw new RepoContextError('git_failed', message, 'Run it in a clone that was made without --filter.')
  }
}
