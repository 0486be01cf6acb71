import { newColumn, type Column, type Corpus } from '../corpus.js'
import { Phrases } from '../phrases.js'
import type { Task } from '../task/task.js'

export interface QuoteMatch {
  /** Neighbouring words of the title are neighbours in the file too. */
  pairs: Column
  /** The task quotes the file: an error message, or pasted code. */
  runs: Column
  /** The files that hold all of a short task, such as an error message, letter for letter. */
  verbatim: Set<number>
}

/** Past this, a file is data, and reading on would only cost time. */
const MOST_CHARACTERS = 300_000

/** Fewer words stand together by chance. */
const FEWEST_QUOTED_WORDS = 4

/** Reads the given files. A phrase is worth less the more of them hold it. */
export function matchQuotes(corpus: Corpus, task: Task, files: readonly number[]): QuoteMatch {
  const match = { pairs: newColumn(corpus), runs: newColumn(corpus), verbatim: new Set<number>() }
  const phrases = new Phrases(task)
  const isQuotation = !task.long && task.text.split(/\s+/).length >= FEWEST_QUOTED_WORDS
  const holders = new Map<number, Set<number>>()
  for (const file of files) {
    const text = corpus.textOf(corpus.index.paths[file]!).slice(0, MOST_CHARACTERS)
    if (isQuotation && text.includes(task.text)) match.verbatim.add(file)
    phrases.find(text, (phrase) => {
      holders.set(phrase, (holders.get(phrase) ?? new Set<number>()).add(file))
    })
  }
  for (const [phrase, holding] of holders) {
    for (const file of holding) match[phrase < phrases.pairCount ? 'pairs' : 'runs'][file]! += 1 / holding.size
  }
  return match
}
