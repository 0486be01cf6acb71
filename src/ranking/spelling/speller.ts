import { isIncidental } from '../../code/files/roles.js'
import { Field } from '../../code/index/terms/fields.js'
import { termsOfWord, wholeTerm } from '../../code/index/terms/terms.js'
import { byText } from '../../util/paths.js'
import { isKnown, type Corpus } from '../scoring/corpus.js'
import type { Repair } from './repair.js'
import { isStopword } from '../task/stopwords.js'
import { americanOf, isRealWord, slipsOf } from './slips.js'

const PLAIN = /^[A-Z]?[a-z]+$/
const WITHIN_A_WORD = /^(?:[A-Za-z][a-z]|[A-Z]{2}(?![a-z]))/
const PART = /[A-Z]{1,48}(?![a-z])|[A-Z]?[a-z]+|\d+/g

/** From this many letters on, a word is seldom one slip away from another by chance. */
const DISTINCT_LETTERS = 8
const SHORTEST_CORRECTED = 4
const SHORTEST_PART = 3

const MOST_CHECKED = 4
const MOST_READ = 5

/**
 * Finds what an unknown word was meant to be. The index has only hashes of stems, so spellings are made up and looked
 * for there, and one is believed only when a file's text has it.
 */
export class Speller {
  /** The files that hold one of the task's other words. */
  private readonly company: Set<number>

  constructor(
    private readonly corpus: Corpus,
    knownWords: readonly string[],
  ) {
    this.company = new Set(knownWords.flatMap((word) => this.holdersOf(wholeTerm(word))))
  }

  /** `pairs` are the word with each of its neighbours. */
  repair(word: string, pairs: readonly string[]): Repair | undefined {
    for (const pair of pairs) {
      const joined = this.spellingOf(pair.replace(' ', ''))
      if (joined !== undefined) return { from: pair, to: joined }
    }
    if (word.length < SHORTEST_CORRECTED) return undefined
    const to = this.corrected(word) ?? this.correctedByParts(word) ?? this.split(word)
    return to === undefined ? undefined : { from: word, to }
  }

  private corrected(word: string): string | undefined {
    const letters = word.replaceAll('_', '').toLowerCase()
    const isReal = (word.match(PART) ?? []).every(isRealWord)
    const known = (isReal ? americanOf(letters) : slipsOf(letters)).flatMap(({ meant, likelihood }) => {
      const holders = isStopword(meant) ? [] : this.holdersOf(wholeTerm(meant))
      const beside = holders.filter((file) => this.company.has(file)).length
      const isBelieved =
        letters.length >= DISTINCT_LETTERS || (this.company.size > 0 ? beside > 0 : this.isInAName(wholeTerm(meant)))
      return holders.length > 0 && isBelieved
        ? { meant, score: likelihood * Math.log(2 + holders.length + 4 * beside) }
        : []
    })
    for (const { meant } of known.sort((a, b) => b.score - a.score).slice(0, MOST_CHECKED)) {
      const spelling = PLAIN.test(word) && isRealWord(meant) ? meant : this.spellingOf(meant)
      if (spelling === undefined) continue
      if (!PLAIN.test(word)) return spelling
      if (PLAIN.test(spelling) || /^[A-Z]+$/.test(spelling)) return word[0]! + meant.slice(1)
      // `chart` is no slip for `charAt`.
      if (letters.length >= DISTINCT_LETTERS) return spelling
    }
    return undefined
  }

  /** For a name with a slip in each of several parts, or one that is not here as a whole. */
  private correctedByParts(word: string): string | undefined {
    if (termsOfWord(word).length < 3) return undefined
    const corrected = word.replace(PART, (part) =>
      /^\d/.test(part) || isKnown(this.corpus, wholeTerm(part)) ? part : (this.corrected(part) ?? part),
    )
    return corrected === word ? undefined : corrected
  }

  /** Two words that stand side by side in some file. */
  private split(word: string): string | undefined {
    if (!PLAIN.test(word)) return undefined
    for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
      const [first, second] = [word.slice(0, cut), word.slice(cut)]
      const singular = second.replace(/s$/, '')
      if (isStopword(first) || isStopword(second) || singular.length < SHORTEST_PART) continue
      const seconds = new Set(this.holdersOf(wholeTerm(second)))
      const both = this.holdersOf(wholeTerm(first)).filter((file) => seconds.has(file))
      const named = new Set(this.corpus.index.filesWith(Field.symbol, wholeTerm(second)))
      const likeliest = both.sort((a, b) => Number(named.has(b)) - Number(named.has(a)))
      if (this.found(new RegExp(`${first}[ _/-]?${singular}`, 'gi'), likeliest)) return `${first} ${second}`
    }
    return undefined
  }

  /** How the repository writes these letters, with its own capitals and underscores. */
  private spellingOf(letters: string): string | undefined {
    const bare = letters.replaceAll('_', '').split('')
    const holders = this.holdersOf(wholeTerm(letters))
    // Other words have the same stem, so the files that are most about it are read first.
    const naming = [Field.name, Field.symbol].map(
      (field) => new Set(this.corpus.index.filesWith(field, wholeTerm(letters))),
    )
    const claimOf = (file: number): number => [...naming, this.company].filter((files) => files.has(file)).length
    holders.sort((a, b) => claimOf(b) - claimOf(a))
    return this.found(new RegExp(bare.join('_?'), 'gi'), holders)
  }

  /** The first match that neither starts nor ends inside a word, but for a plural. */
  private found(pattern: RegExp, files: readonly number[]): string | undefined {
    for (const file of files.slice(0, MOST_READ)) {
      const path = this.corpus.index.paths[file]!
      const text = `${this.corpus.textOf(path)}\n${path}`
      for (const { 0: found, index } of text.matchAll(pattern)) {
        const [start, end] = [
          text.slice(Math.max(index - 1, 0), index + 1),
          text.slice(index + found.length - 1, index + found.length + 2),
        ]
        if (!WITHIN_A_WORD.test(start.padStart(2)) && (!WITHIN_A_WORD.test(end) || /^.s(?![a-z])/.test(end)))
          return found
      }
    }
    return undefined
  }

  /** In order of path, so that the answer does not depend on the numbers of files. */
  private holdersOf(term: string): number[] {
    const { index, inScope } = this.corpus
    return [...new Set([...index.filesWith(Field.body, term), ...index.filesWith(Field.name, term)])]
      .filter((file) => inScope[file] && !isIncidental(index.roles[file]!))
      .sort((a, b) => byText(index.paths[a]!, index.paths[b]!))
  }

  private isInAName(term: string): boolean {
    return [Field.symbol, Field.name, Field.folder].some((field) => this.corpus.index.filesWith(field, term).length > 0)
  }
}
