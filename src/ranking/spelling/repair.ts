import { wholeTerm, WORD } from '../../code/index/terms/terms.js'
import { maskText } from '../../repo/redaction/mask.js'
import { escapeRegExp } from '../../util/text.js'
import { isKnown, type Corpus } from '../scoring/corpus.js'
import { isAskingWord, isStopword } from '../task/stopwords.js'
import { parseTask, type Task } from '../task/task.js'

/** A word of the task that no file holds, and what it was read as. */
export interface Repair {
  from: string
  to: string
}

const REPAIRABLE = /^[A-Z_]\w{1,47}$/i

/** The share of a title's words that may stay unknown. */
const MOST_FOREIGN = 0.35

/** Each takes some hundred looks into the index. An issue has other words to go by. */
const MOST_TRIED = { short: 3, long: 1 }

/** The task with the unknown words of its title put right, where the repository's own words say how. `among` limits the words in question. */
export async function repaired(
  corpus: Corpus,
  task: Task,
  among?: readonly string[],
): Promise<{ task: Task; repairs: Repair[] }> {
  const words: string[] = task.title.match(WORD) ?? []
  const telling = words.filter((word) => !isStopword(word) && !isAskingWord(word))
  const isUnknown = (word: string): boolean =>
    REPAIRABLE.test(word) && (among?.includes(word) ?? true) && !isKnown(corpus, wholeTerm(word))
  const unknown = [...new Set(telling.filter(isUnknown))]
  // A word could be part of a secret, and a repair is printed.
  if (unknown.length === 0 || maskText(task.text) !== task.text) return { task, repairs: [] }
  const { Speller } = await import('./speller.js')
  const speller = new Speller(
    corpus,
    telling.filter((word) => !unknown.includes(word)),
  )
  const repairs: Repair[] = []
  const isRepaired = (word: string): boolean => repairs.some(({ from }) => from.split(' ').includes(word))
  for (const word of unknown.slice(0, MOST_TRIED[task.long ? 'long' : 'short'])) {
    if (isRepaired(word)) continue
    const at = words.indexOf(word)
    const pairs = [`${word} ${words[at + 1] ?? ''}`, `${words[at - 1] ?? ''} ${word}`]
    const repair = speller.repair(
      word,
      pairs.filter((pair) => /^\w+ \w+$/.test(pair) && task.title.includes(pair)),
    )
    if (repair) repairs.push(repair)
  }
  // Among words that are foreign here, one more is no slip.
  const foreign = unknown.filter((word) => !isRepaired(word))
  if (repairs.length === 0 || foreign.length > new Set(telling).size * MOST_FOREIGN) return { task, repairs: [] }
  return { task: parseTask(withRepairs(task.text, repairs)), repairs }
}

export function withRepairs(text: string, repairs: readonly Repair[]): string {
  return repairs.reduce(
    (sofar, { from, to }) => sofar.replace(new RegExp(`\\b${escapeRegExp(from)}\\b`, 'g'), to),
    text,
  )
}
