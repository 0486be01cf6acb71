import { fileNameOf } from '../../indexing/fields.js'
import { leaders, newColumn, type Column, type Corpus } from '../corpus.js'
import { subjectOf } from '../test-names.js'
import type { Changes } from '../changes.js'

export interface Votes {
  /** A well-matching test is named after the file. */
  byTestName: (file: number) => number
  /** A well-matching test or page usually changes with the file. */
  byCochange: Column
}

const VOTERS = 8

/** Tests and docs describe behaviour in a reporter's words, and so point to source that does not. */
export function countVotes(corpus: Corpus, match: Column, changes: Changes): Votes {
  const { paths, roles } = corpus.index
  const byCochange = newColumn(corpus)
  const bySubject = new Map<string, number>()
  for (const role of ['test', 'docs']) {
    const voters = leaders(corpus, match, VOTERS, (file) => roles[file] === role)
    for (const voter of voters) {
      const say = (match[voter]! / match[voters[0]!]!) ** 4
      changes.companionsOf(voter).forEach((share, file) => (byCochange[file]! += say * share))
      const subject = subjectOf(paths[voter]!)
      if (role === 'test' && !bySubject.has(subject)) bySubject.set(subject, say)
    }
  }
  return { byTestName: (file) => bySubject.get(subjectOf(fileNameOf(paths[file]!))) ?? 0, byCochange }
}
