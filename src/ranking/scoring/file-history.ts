import type { Corpus } from './corpus.js'

/** How a file has been worked on, whatever the task. */
export interface Activity {
  /** The file's commits, where one that changed many files counts for less. */
  churn: number
  /** The churn, where an older commit counts for less too. */
  recentChurn: number
}

const RECENT_COMMITS = 300

/** The history, by today's file numbers. */
export class FileHistory {
  /** By the number of a path in the history; -1 for a file that is gone. */
  readonly fileOfPath: Int32Array

  constructor(private readonly corpus: Corpus) {
    const { history, index } = corpus
    this.fileOfPath = new Int32Array(history.paths.length)
    for (let path = 0; path < history.paths.length; path++)
      this.fileOfPath[path] = index.fileOf(history.paths[path]!) ?? -1
  }

  activityOf(file: number): Activity {
    const { firstChanges } = this.corpus.history
    const activity = { churn: 0, recentChurn: 0 }
    for (const commit of this.commitsOf(file)) {
      const share = 1 / Math.sqrt(firstChanges[commit + 1]! - firstChanges[commit]!)
      activity.churn += share
      activity.recentChurn += share * Math.exp(-commit / RECENT_COMMITS)
    }
    return activity
  }

  /** For each file, the share of the commits to `file` that changed it too. Few commits earn less trust. */
  companionsOf(file: number | undefined): Map<number, number> {
    const { firstChanges, changes } = this.corpus.history
    const commits = this.commitsOf(file)
    const together = new Map<number, number>()
    for (const commit of commits) {
      for (let at = firstChanges[commit]!; at < firstChanges[commit + 1]!; at++) {
        const other = this.fileOfPath[changes[at]!]!
        if (other >= 0 && other !== file) together.set(other, (together.get(other) ?? 0) + 1 / (commits.length + 2))
      }
    }
    return together
  }

  /** The commits that changed a file, newest first. */
  commitsOf(file: number | undefined): Int32Array {
    const path = file === undefined ? -1 : this.fileOfPath.indexOf(file)
    return path < 0 ? new Int32Array() : this.corpus.history.commitsOf(path)
  }
}
