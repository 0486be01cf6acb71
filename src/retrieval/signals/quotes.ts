import { newColumn, type Column, type Corpus } from '../corpus.js'
import { Phrases } from '../phrases.js'
import type { Task } from '../task/task.js'

export interface QuoteMatch {
  /** Neighbouring words of the title are neighbours in the file too. */
  pairs: Column
  /** The task quotes the file: an error message, or pasted code. */
  runs: Column
}

/** Past this, a file is data, and reading on would only cost time. */
const MOST_CHARACTERS = 300_000

/** Reads the given files. A phrase is worth less the more of them hold it. */
export function matchQuotes(corpus: Corpus, task: Task, files: readonly number[]): QuoteMatch {
  const match = { pairs: newColumn(corpus), runs: newColumn(corpus) }
  const phrases = new Phrases(task)
  const holders = new Map<number, Set<number>>()
  for (const file of files) {
    phrases.find(corpus.textOf(corpus.index.paths[file]!).slice(0, MOST_CHARACTERS), (phrase) => {
      holders.set(phrase, (holders.get(phrase) ?? new Set<number>()).add(file))
    })
  }
  for (const [phrase, holding] of holders) {
    for (const file of holding) match[phrase < phrases.pairCount ? 'pairs' : 'runs'][file]! += 1 / holding.size
  }
  return match
}
