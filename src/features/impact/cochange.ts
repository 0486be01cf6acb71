import type { History } from '../../code/index/history.js'
import { conventionFor } from '../../languages/lookup.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf } from '../../util/paths.js'

/** How often another file changed in the same commit. */
export interface Together {
  commits: number
  /** The share of the changed file's commits that have the other too. Few commits earn less trust. */
  share: number
  /** That share, where a small or recent commit counts for more. */
  weighted: number
}

/** Fewer shared commits than this may be chance. */
const SEVERAL = 3
const FADING_COMMITS = 1000

/** The history by path, so that it also knows files that are gone. One that has moved keeps its past. */
export class Cochange {
  /** For each path of the history, where its file is today. */
  readonly places: string[]
  private readonly numbers: Map<string, number[]>

  constructor(
    private readonly history: History,
    today: readonly string[],
  ) {
    const byName = groupedBy(today, baseNameOf)
    // The history has no renames, so a file is taken to have moved where only one has its name now.
    this.places = history.paths.map((path) => {
      const namesakes = byName.get(baseNameOf(path))
      return namesakes?.length === 1 && !conventionFor('folderModules').test(baseNameOf(path).split('.')[0]!)
        ? namesakes[0]!
        : path
    })
    this.numbers = groupedBy([...this.places.keys()], (number) => this.places[number])
  }

  commitsOf(path: string): Int32Array {
    const lists = (this.numbers.get(path) ?? []).map((number) => this.history.commitsOf(number))
    return lists.length === 1 ? lists[0]! : Int32Array.from(new Set(lists.flatMap((list) => [...list]))).sort()
  }

  with(commits: Iterable<number>): Map<string, Together> {
    const { firstChanges, changes } = this.history
    const found = new Map<string, Together>()
    let [count, total] = [0, 0]
    for (const commit of commits) {
      const weight = Math.exp(-commit / FADING_COMMITS) / Math.sqrt(firstChanges[commit + 1]! - firstChanges[commit]!)
      count++
      total += weight
      for (let at = firstChanges[commit]!; at < firstChanges[commit + 1]!; at++) {
        const path = this.places[changes[at]!]!
        const together = found.get(path) ?? found.set(path, { commits: 0, share: 0, weighted: 0 }).get(path)!
        together.commits++
        together.weighted += weight
      }
    }
    for (const together of found.values()) {
      together.share = together.commits / (count + 2)
      together.weighted /= total + 0.2
    }
    return found
  }

  /** The files that several of a file's commits changed, and at least that share of them. */
  habitsOf(path: string, leastShare: number): [string, Together][] {
    return [...this.with(this.commitsOf(path))].filter(
      ([other, { commits, share }]) => other !== path && commits >= SEVERAL && share >= leastShare,
    )
  }
}
