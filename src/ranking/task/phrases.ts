import { WORD } from '../../code/index/terms/terms.js'
import { PairTable } from '../../util/pair-table.js'
import { walkable } from '../../util/walkable.js'
import { isStopword } from './stopwords.js'

type Visit = (hash: number, words: 2 | 4) => unknown

/** By UTF-16 unit below 0xc0: its lower case if it belongs to a word, else 0. */
const FOLDED = new Uint8Array(0xc0)
for (const letter of '0123456789abcdefghijklmnopqrstuvwxyz') {
  FOLDED[letter.charCodeAt(0)] = FOLDED[letter.toUpperCase().charCodeAt(0)] = letter.charCodeAt(0)
}

const SIEVE_BITS = 14

/** Phrases of the task, numbered. Those below `pairCount` are word pairs of the title; the rest are runs of four words. */
export class Phrases {
  private readonly pairCount: number
  private count = 0
  private readonly table = new PairTable()
  /** By a few bits of a word's hash, 1 if the task may hold it. Nearly every word of a file fails this. */
  private readonly sieve = new Uint8Array(1 << SIEVE_BITS)

  constructor(firstLine: string, text: string) {
    const title = firstLine.match(WORD) ?? []
    const add = (hash: number, words: number): void => {
      if (this.table.get(hash, words) < 0) this.table.add(hash, words, this.count++)
    }
    title.forEach((word, at) => {
      const next = title[at + 1]
      if (next && !isStopword(word) && !isStopword(next)) eachPhrase(`${word} ${next}`, this.sieve, 1, add)
    })
    this.pairCount = this.count
    eachPhrase(text, this.sieve, 1, (hash, words) => words === 4 && add(hash, words))
  }

  /** Shares each phrase out among the texts that hold it, so that a common one is worth little to any. */
  share(texts: readonly string[]): { pairs: number[]; runs: number[] } {
    const holders = new Map<number, Set<number>>()
    let position = 0
    const note: Visit = (hash, words) => {
      const phrase = this.table.get(hash, words)
      if (phrase >= 0) holders.set(phrase, (holders.get(phrase) ?? new Set<number>()).add(position))
    }
    for (; this.count > 0 && position < texts.length; position++) eachPhrase(texts[position]!, this.sieve, 0, note)
    const [pairs, runs] = [texts.map(() => 0), texts.map(() => 0)]
    for (const [phrase, holding] of holders) {
      for (const holder of holding) (phrase < this.pairCount ? pairs : runs)[holder]! += 1 / holding.size
    }
    return { pairs, runs }
  }
}

/** Hashes every run of two and of four words that pass the sieve, blind to case and punctuation. */
function eachPhrase(text: string, sieve: Uint8Array, admit: 0 | 1, visit: Visit): void {
  const { codes } = walkable(`${text} `)
  let word = 0
  let run = 0
  let one = 0
  let two = 0
  let three = 0
  for (let at = 0; at < codes.length; at++) {
    const unit = codes[at]!
    const folded = unit < 0xc0 ? FOLDED[unit]! : unit | 32
    if (folded !== 0) word = Math.imul(word ^ folded, 0x01000193)
    else if (word !== 0) {
      if ((sieve[word >>> (32 - SIEVE_BITS)]! |= admit) === 0) run = 0
      else {
        const pair = mix(one, word)
        if (++run >= 2) visit(pair, 2)
        if (run >= 4) visit(mix(three, word), 4)
        three = mix(two, word)
        two = pair
        one = word
      }
      word = 0
    }
  }
}

function mix(earlier: number, word: number): number {
  return (Math.imul(earlier ^ (earlier >>> 15), 0x2545f491) + word) | 0
}
