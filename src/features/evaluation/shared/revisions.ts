import type { Progress } from '../../../code/index/refresh.js'
import type { IndexedTree } from '../../../code/indexed-tree.js'
import { Session } from '../../../code/session.js'
import type { CodeTree } from '../../../code/tree.js'
import { RepoContextError } from '../../../output/errors.js'
import { PastSnapshots } from '../../../repo/files/past-snapshot.js'
import { pathMatcher } from '../../../repo/files/path-matcher.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { LACKS_OBJECTS } from '../../../repo/git/git.js'
import { pathWithin } from '../../../repo/location/root.js'
import type { Repository } from '../../../repo/repository.js'
import { groupedBy } from '../../../util/collections.js'
import type { SearchSpace } from '../../context/search-space.js'
import { parseMap } from '../../map/format/authored.js'
import { mapPathOf } from '../../map/format/location.js'
import { ifUsable, usableMap } from '../../map/format/usable.js'
import { feedbackFiles } from './feedback.js'

export const LACKS_FILES = 'This clone lacks some files of past revisions, so they are left out.'

interface Searching {
  /** A suite's file, by absolute path. Like the feedback, it holds the very queries and would be their best match. */
  unsearched?: string
  profile?: string
  /** A session that already holds the work tree's index. */
  session?: Session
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
  private readonly pastSession: Session
  private past: PastSnapshots | undefined

  constructor(
    readonly repository: Repository,
    private readonly searching: Searching = {},
  ) {
    this.pastSession = new Session(repository.root, { lasts: true })
  }

  /** Runs `use` on the repository at a commit. Without a commit, on the work tree. */
  async at<Result>(commit: string | undefined, use: (space: SearchSpace) => Result | Promise<Result>): Promise<Result> {
    const { repository } = this
    const { unsearched, profile, onProgress, stopIfLate } = this.searching
    stopIfLate?.()
    const hidden = new Set(
      [unsearched ?? [], feedbackFiles(repository)].flat().map((file) => pathWithin(repository.root, file)),
    )
    const lend = async (tree: CodeTree): Promise<Result> => {
      const indexed = await tree.indexed()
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
    const past = commit === undefined ? undefined : await this.snapshotAt(commit)
    const session = past ? this.pastSession : (this.searching.session ?? new Session(repository.root))
    return session.read(repository, lend, {
      past,
      onProgress(done, total) {
        stopIfLate?.()
        if (!past) onProgress?.(done, total)
      },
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

  private async snapshotAt(commit: string): Promise<Snapshot> {
    const { root, config } = this.repository
    // Anew each time: a file that is edited during a long run must not pass for its past self.
    const present = await this.repository.takeSnapshot()
    const { pastFolder } = this.searching
    const cache = { folders: [pastFolder ?? [], present.cache.folders].flat(), writable: pastFolder }
    const workTree = { ...present.workTree!, head: commit }
    this.past ??= new PastSnapshots(await pathMatcher(root, config.source?.ignoredPaths ?? []), cache)
    const snapshot = await withPastObjects(this.past.take(present, workTree))
    if ([...snapshot.listing.leftOut.values()].includes('unreadable')) this.warnings.add(LACKS_FILES)
    return snapshot
  }

  private pastMap({ snapshot }: IndexedTree): ReturnType<typeof ifUsable> {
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
