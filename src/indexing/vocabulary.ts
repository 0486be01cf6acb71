import type { Text } from '../repo/walkable.js'
import { Field, termKey } from './fields.js'
import { IntList } from './int-list.js'
import { PairTable } from './pair-table.js'
import { termsOfWord, WORD_UNITS } from './terms.js'

/** Numbers terms from zero, and turns text into those numbers. Each distinct word is split and stemmed once. */
export class Vocabulary {
  /** The key of each term, by its number. */
  readonly keys = new IntList()
  private readonly numbers = new PairTable()
  private readonly words = new PairTable()
  /** For each word seen: how many terms it has, then their numbers. */
  private readonly wordTerms = new IntList()

  numberOf(key: number): number {
    const known = this.numbers.get(key, 0)
    if (known >= 0) return known
    this.numbers.add(key, 0, this.keys.length)
    this.keys.push(key)
    return this.keys.length - 1
  }

  /** Appends the number of each body term of the text from `from` up to `to`. */
  scan({ string, codes }: Text, from: number, to: number, into: IntList): void {
    const isWord = WORD_UNITS
    for (let at = from; at < to; at++) {
      let unit = codes[at]!
      if (isWord[unit] === 0) continue
      const start = at
      let first = 0
      let second = 0
      do {
        first = Math.imul(first ^ unit, 0x01000193)
        second = (Math.imul(second, 0x2545f491) + unit) | 0
      } while (++at < to && isWord[(unit = codes[at]!)] === 1)
      let entry = this.words.get(first, second)
      if (entry < 0) entry = this.learn(string.slice(start, at), first, second)
      const terms = this.wordTerms.values
      for (let term = entry + 1; term <= entry + terms[entry]!; term++) into.push(terms[term]!)
    }
  }

  private learn(word: string, first: number, second: number): number {
    const entry = this.wordTerms.length
    const terms = termsOfWord(word)
    this.wordTerms.push(terms.length)
    for (const term of terms) this.wordTerms.push(this.numberOf(termKey(Field.body, term)))
    this.words.add(first, second, entry)
    return entry
  }
}
