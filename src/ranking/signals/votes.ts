import { sumOf } from '../../util/collections.js'
import { folderOf } from '../../util/paths.js'
import { leaders, type Column, type Corpus } from '../scoring/corpus.js'
import type { FileHistory } from '../scoring/file-history.js'

const VOTERS = 8

/**
 * By file, how often well-matching tests and pages change with it. They describe behaviour in a reporter's words, and so
 * point to source that does not.
 */
export function votesByCochange(corpus: Corpus, match: Column, changes: FileHistory): Map<number, number> {
  const votes = new Map<number, number>()
  for (const role of ['test', 'docs']) {
    const voters = leaders(corpus, match, VOTERS, (file) => corpus.index.roles[file] === role)
    for (const voter of voters) {
      const say = (match[voter]! / match[voters[0]!]!) ** 4
      changes.companionsOf(voter).forEach((share, file) => votes.set(file, (votes.get(file) ?? 0) + say * share))
    }
  }
  return votes
}

/** Returns a function that gives the share of the matches of `files`, best first, that lies beside a file in its folder. */
export function votesOfSiblings({ index }: Corpus, rough: Column, files: readonly number[]): (file: number) => number {
  const says = new Map(files.map((file) => [file, (rough[file]! / rough[files[0]!]!) ** 6]))
  const folderAt = (file: number): string => folderOf(index.paths[file]!)
  const byFolder = new Map<string, number>()
  says.forEach((say, file) => byFolder.set(folderAt(file), (byFolder.get(folderAt(file)) ?? 0) + say))
  const total = sumOf([...says.values()])
  return (file) => ((byFolder.get(folderAt(file)) ?? 0) - (says.get(file) ?? 0)) / total
}
