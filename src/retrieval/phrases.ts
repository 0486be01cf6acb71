import { PairTable } from '../indexing/pair-table.js'
import { WORD } from '../indexing/terms.js'
import { isStopword } from './task/stopwords.js'
import type { Task } from './task/task.js'

/** Phrases of the task, numbered. Those below `pairCount` are word pairs of the title; the rest are runs of four words. */
export class Phrases {
  readonly pairCount: number
  private count = 0
  private readonly table = new PairTable()

  constructor(task: Task) {
    const title = task.title.match(WORD) ?? []
    title.forEach((word, at) => {
      const next = title[at + 1]
      if (next && !isStopword(word) && !isStopword(next))
        eachPhrase(`${word} ${next}`, (hash, words) => this.add(hash, words))
    })
    this.pairCount = this.count
    eachPhrase(task.text, (hash, words) => words === 4 && this.add(hash, words))
  }

  /** Visits each occurrence of a phrase in `text`, with the offset at which it ends. */
  find(text: string, visit: (phrase: number, offset: number) => void): void {
    if (this.count === 0) return
    eachPhrase(text, (hash, words, offset) => {
      const phrase = this.table.get(hash, words)
      if (phrase >= 0) visit(phrase, offset)
    })
  }

  private add(hash: number, words: number): void {
    if (this.table.get(hash, words) < 0) this.table.add(hash, words, this.count++)
  }
}

/** Hashes every run of two and of four words, blind to case and punctuation. */
function eachPhrase(text: string, visit: (hash: number, words: number, offset: number) => unknown): void {
  let word = 0
  let seen = 0
  let [one, two, three] = [0, 0, 0]
  for (let at = 0; at <= text.length; at++) {
    const unit = at < text.length ? text.charCodeAt(at) : 32
    const lower = unit | 32
    if ((lower >= 97 && lower <= 122) || (unit >= 48 && unit <= 57) || unit >= 0xc0) {
      word = Math.imul(word ^ lower, 0x01000193)
    } else if (word !== 0) {
      const pair = mix(one, word)
      if (++seen >= 2) visit(pair, 2, at)
      if (seen >= 4) visit(mix(three, word), 4, at)
      three = mix(two, word)
      two = pair
      one = word
      word = 0
    }
  }
}

function mix(earlier: number, word: number): number {
  return (Math.imul(earlier ^ (earlier >>> 15), 0x2545f491) + word) | 0
}
