import { kindsOfFiles, KINDS, PRECEDENCE } from './kind.js'
import type { Corpus } from './corpus.js'

/** How a file has been worked on, whatever the task. */
export interface Activity {
  /** The file's commits, where one that changed many files counts for less. */
  churn: number
  /** The churn, where an older commit counts for less too. */
  recentChurn: number
  /** The churn of the commits that say they fixed something. */
  fixChurn: number
  /** 1 if the last commit changed it, and fading over the few before. */
  lastChange: number
}

const RECENT_COMMITS = 300
const LAST_COMMITS = 5

/** The history, by today's file numbers. */
export class FileHistory {
  /** By the number of a path in the history; -1 for a file that is gone. */
  readonly fileOfPath: Int32Array
  /** By file number; -1 for a file that no known commit changed. */
  private readonly pathOfFile: Int32Array
  private kindsByFile: Uint8Array | undefined
  private kindsByCommit: Int8Array | undefined
  private fixes: Uint8Array | undefined

  constructor(private readonly corpus: Corpus) {
    const { history, index } = corpus
    this.fileOfPath = new Int32Array(history.paths.length)
    this.pathOfFile = new Int32Array(index.paths.length).fill(-1)
    for (let path = 0; path < history.paths.length; path++) {
      const file = (this.fileOfPath[path] = index.fileOf(history.paths[path]!) ?? -1)
      if (file >= 0) this.pathOfFile[file] = path
    }
  }

  /** By file number, the place of its kind in `KINDS`. */
  get fileKinds(): Uint8Array {
    return (this.kindsByFile ??= kindsOfFiles(this.corpus.index))
  }

  /** By commit, the place in `KINDS` of what it was about; -1 where none of its files is left. */
  get commitKinds(): Int8Array {
    if (this.kindsByCommit) return this.kindsByCommit
    const { firstChanges, changes, count } = this.corpus.history
    const { fileKinds, fileOfPath } = this
    const ranks = Uint8Array.from(KINDS, (kind) => PRECEDENCE.indexOf(kind))
    const kinds = new Int8Array(count).fill(-1)
    for (let commit = 0; commit < count; commit++) {
      for (let at = firstChanges[commit]!; at < firstChanges[commit + 1]! && kinds[commit] !== 0; at++) {
        const file = fileOfPath[changes[at]!]!
        if (file >= 0 && (kinds[commit]! < 0 || ranks[fileKinds[file]!]! < ranks[kinds[commit]!]!))
          kinds[commit] = fileKinds[file]!
      }
    }
    return (this.kindsByCommit = kinds)
  }

  activityOf(file: number): Activity {
    const { firstChanges } = this.corpus.history
    const fixes = (this.fixes ??= this.commitsSaying('fix'))
    const commits = this.commitsOf(file)
    let [churn, recentChurn, fixChurn] = [0, 0, 0]
    for (let at = 0; at < commits.length; at++) {
      const commit = commits[at]!
      const share = 1 / Math.sqrt(firstChanges[commit + 1]! - firstChanges[commit]!)
      churn += share
      recentChurn += share * Math.exp(-commit / RECENT_COMMITS)
      if (fixes[commit]) fixChurn += share
    }
    return { churn, recentChurn, fixChurn, lastChange: Math.exp(-(commits[0] ?? Infinity) / LAST_COMMITS) }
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
    const path = this.pathOfFile[file ?? -1] ?? -1
    return path < 0 ? new Int32Array() : this.corpus.history.commitsOf(path)
  }

  countOf(file: number): number {
    const path = this.pathOfFile[file]!
    const { firstCommits } = this.corpus.history
    return path < 0 ? 0 : firstCommits[path + 1]! - firstCommits[path]!
  }

  private commitsSaying(term: string): Uint8Array {
    const { history } = this.corpus
    const says = new Uint8Array(history.count)
    const postings = history.postings(term)
    for (let at = 0; at < postings.length; at += 2) says[postings[at]!] = 1
    return says
  }
}
