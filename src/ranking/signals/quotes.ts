import type { Corpus } from '../scoring/corpus.js'
import type { Task } from '../task/task.js'

/** How the task's phrases match each of the files that were read, in their order. */
export interface QuoteMatch {
  /** Neighbouring words of the title are neighbours in the file too. */
  pairs: number[]
  /** The task quotes the file: an error message, or pasted code. */
  runs: number[]
  /** The file holds the task's quotation. */
  verbatim: boolean[]
}

/** Past this, a file is data, and reading on would only cost time. */
const MOST_CHARACTERS = 300_000

export function matchQuotes(corpus: Corpus, task: Task, files: readonly number[]): QuoteMatch {
  const texts = files.map((file) => corpus.textOf(corpus.index.paths[file]!).slice(0, MOST_CHARACTERS))
  const { quotation } = task
  return {
    ...task.phrases.share(texts),
    verbatim: texts.map((text) => quotation?.test(text) ?? false),
  }
}
