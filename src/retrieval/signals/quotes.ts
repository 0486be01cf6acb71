import type { Corpus } from '../corpus.js'
import { Phrases } from '../phrases.js'
import type { Task } from '../task/task.js'

/** By position among the files that were read. */
export interface QuoteMatch {
  /** Neighbouring words of the title are neighbours in the file too. */
  pairs: number[]
  /** The task quotes the file: an error message, or pasted code. */
  runs: number[]
  /** The file holds all of a short task, such as an error message or an identifier, letter for letter. */
  verbatim: boolean[]
}

/** Past this, a file is data, and reading on would only cost time. */
const MOST_CHARACTERS = 300_000

/** Fewer words stand together by chance. */
const FEWEST_QUOTED_WORDS = 4

export function matchQuotes(corpus: Corpus, task: Task, files: readonly number[]): QuoteMatch {
  const texts = files.map((file) => corpus.textOf(corpus.index.paths[file]!).slice(0, MOST_CHARACTERS))
  const isQuotation = task.identifier
    ? /_|.[A-Z]/.test(task.text)
    : !task.long && task.text.split(/\s+/).length >= FEWEST_QUOTED_WORDS
  return { ...new Phrases(task).share(texts), verbatim: texts.map((text) => isQuotation && text.includes(task.text)) }
}
