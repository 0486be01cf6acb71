import { fileNameOf } from '../../indexing/fields.js'
import { leaders, newColumn, type Column, type Corpus } from '../corpus.js'
import { subjectOf } from '../test-names.js'
import type { Changes } from './history.js'

export interface Votes {
  /** A well-matching test or page is named after the file. */
  byTestName: (file: number) => number
  byDocsName: (file: number) => number
  /** A well-matching test or page usually changes with the file. */
  byCochange: Column
}

const VOTERS = 8

/** Tests and docs describe behaviour in a reporter's words, and so point to source that does not. */
export function countVotes(corpus: Corpus, match: Column, changes: Changes): Votes {
  const { paths, roles } = corpus.index
  const byCochange = newColumn(corpus)
  const poll = (accepts: (file: number) => boolean): ((file: number) => number) => {
    const voters = leaders(corpus, match, VOTERS, accepts)
    const byName = new Map<string, number>()
    for (const voter of voters) {
      const say = (match[voter]! / match[voters[0]!]!) ** 4
      const subject = subjectOf(paths[voter]!)
      byName.set(subject, Math.max(byName.get(subject) ?? 0, say))
      changes.companionsOf(voter).forEach((share, file) => (byCochange[file]! += say * share))
    }
    return (file) => byName.get(subjectOf(fileNameOf(paths[file]!))) ?? 0
  }
  return {
    byTestName: poll((file) => roles[file] === 'test'),
    byDocsName: poll((file) => roles[file] === 'docs'),
    byCochange,
  }
}
