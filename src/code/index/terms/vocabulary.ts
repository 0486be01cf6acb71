import { stem } from 'porter2'
import { IntList } from '../../../util/int-list.js'
import { PairTable } from '../../../util/pair-table.js'
import type { Text } from '../../../util/walkable.js'
import { Field, termKey } from './fields.js'
import { splitWord, termOfPart, WORD_UNITS, type TermSink } from './terms.js'

/** Numbers terms from zero, and turns text into those numbers. Each distinct word is split once, and each part stemmed once. */
export class Vocabulary {
  /** The key of each term, by its number. */
  readonly keys = new IntList()
  private readonly numbers = new PairTable()
  private readonly parts = new PairTable()
  /** An even entry is twice the number of a word's only term. An odd one, halved, is where its terms start in `lists`. */
  private readonly words = new PairTable()
  /** The terms of each word that has several. Each list ends in -1. */
  private readonly lists = new IntList()
  private readonly sink: TermSink = {
    term: (term) => {
      this.lists.push(this.numberOf(termKey(Field.body, term)))
    },
    part: (part) => {
      this.lists.push(this.numberOfPart(part))
    },
  }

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
      if ((entry & 1) === 0) into.push(entry >> 1)
      else for (let term = entry >> 1; this.lists.values[term]! >= 0; term++) into.push(this.lists.values[term]!)
    }
  }

  private learn(word: string, first: number, second: number): number {
    const { lists } = this
    const start = lists.length
    splitWord(word, this.sink)
    const hasOne = lists.length === start + 1
    const entry = hasOne ? lists.values[--lists.length]! << 1 : (start << 1) | 1
    if (!hasOne) lists.push(-1)
    this.words.add(first, second, entry)
    return entry
  }

  private numberOfPart(part: string): number {
    let first = 0
    let second = 0
    for (let at = 0; at < part.length; at++) {
      const lower = part.charCodeAt(at) | 32
      first = Math.imul(first ^ lower, 0x01000193)
      second = (Math.imul(second, 0x2545f491) + lower) | 0
    }
    let term = this.parts.get(first, second)
    if (term < 0) this.parts.add(first, second, (term = this.numberOf(termKey(Field.body, termOfPart(part)))))
    return term
  }
}

/** The starts and the endings that Porter2 has a rule for. */
const STARTS = ' b ab yabab abababab gener commun arsen inn out exc cann herr earr proc succ'
const ENDINGS =
  " s ' 's sses ies ied us eed eedly ed edly ing ingly ating bling izing tting y tional ational ization ation izer ator fulness ousness iveness alism enci anci logi biliti aliti iviti abli bli fulli alli lessli ousli entli li alize icate iciti ical ful ness ative al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize sion tion e ll"

/**
 * The stemmer is one large function. V8 drops its optimised code at each rule that has not run before, which in a
 * large build happens a dozen times. This runs them all first.
 */
export function warmUpStemmer(): void {
  for (const ending of ENDINGS.split(' ')) for (const start of STARTS.split(' ')) stem(start + ending)
}
