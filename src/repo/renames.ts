import { holds, parentOf, ROOT, upwardFrom } from './folders.js'
import { groupedBy } from './grouped.js'
import { lastCommitOf } from './past.js'
import { removalsIn, uncommittedRemovals, type Removal } from './removals.js'
import type { Snapshot } from './snapshot.js'

const MOST_STEPS = 8
const MOST_SEARCHES = 60

/** Follows paths that are gone through the commits, the staged changes and the untracked files. */
export class Renames {
  private uncommitted: Removal[] | undefined
  private readonly byCommit = new Map<string, Removal[]>()
  private searches = 0

  constructor(private readonly snapshot: Snapshot) {}

  /** Where a file or folder is now. */
  async of(path: string): Promise<string | undefined> {
    let current: string | undefined = path
    for (let step = 0; current !== undefined && step < MOST_STEPS; step++) {
      current = await this.nextName(current)
      if (current !== undefined && this.snapshot.listing.has(current)) return current
    }
    return undefined
  }

  private async nextName(path: string): Promise<string | undefined> {
    const { workTree } = this.snapshot
    if (!workTree?.head) return undefined
    this.uncommitted ??= await uncommittedRemovals(workTree, this.snapshot)
    if (this.uncommitted.some(({ from }) => holds(path, from))) return this.movedTo(path, this.uncommitted)
    // A search for a path that never existed reads the whole history.
    const commit = ++this.searches > MOST_SEARCHES ? undefined : await lastCommitOf(workTree, path)
    if (commit === undefined) return undefined
    if (!this.byCommit.has(commit)) this.byCommit.set(commit, await removalsIn(workTree, commit))
    return this.movedTo(path, this.byCommit.get(commit)!)
  }

  /** A folder has moved to where most of its files went: in their old layout, or else into a folder of their own. */
  private movedTo(path: string, removals: readonly Removal[]): string | undefined {
    const inside = removals.filter(({ from }) => holds(path, from))
    const isMost = ({ length }: readonly unknown[]): boolean => 2 * length > inside.length
    const byPlace = groupedBy(inside, ({ from, to }) => {
      const rest = from.slice(path.length)
      return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : undefined
    })
    const [place] = [...byPlace].find(([, moved]) => isMost(moved)) ?? []
    const targets = inside.flatMap(({ to }) => to ?? [])
    if (place !== undefined || !isMost(targets)) return place
    const shared = upwardFrom(parentOf(targets[0]!)).find((folder) => targets.every((to) => holds(folder, to)))!
    const held = this.snapshot.listing.filesIn(shared).length
    return shared !== ROOT && held < 2 * targets.length ? shared : undefined
  }
}
