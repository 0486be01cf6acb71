import { Field, termKey } from '../../code/index/terms/fields.js'
import { Vocabulary } from '../../code/index/terms/vocabulary.js'
import { IntList } from '../../util/int-list.js'
import { joinLines } from '../../util/walkable.js'
import { Phrases } from './phrases.js'
import type { Task, TermWeights } from './task.js'

/** Where the task's terms occur in one file. */
export interface LineTerms {
  /** Line `n` holds `terms` from `starts[n - 1]` up to `starts[n]`. */
  terms: Int32Array
  starts: Int32Array
  /** About how many terms of any kind lie in the first `n` lines. */
  lengths: Int32Array
}

const CHARACTERS_PER_TERM = 6
const MOST_SIEVED_TERMS = 30

/** A task made ready to be looked for in the lines of several files. */
export class TaskMatcher {
  /** The weights of the task's terms, by term number. */
  readonly weights: TermWeights[] = []
  readonly rarities: number[] = []
  private readonly vocabulary = new Vocabulary()
  /** Most lines hold none of a short task's terms, and a pattern finds that out far sooner than stemming them. */
  private readonly sieve: RegExp | undefined
  private forTitle: TaskMatcher | undefined

  constructor(
    readonly task: Task,
    private readonly rarityOf: ReadonlyMap<string, number>,
  ) {
    this.sieve = sieveOf([...task.terms.keys()])
    // The task's terms take the lowest numbers, so one comparison tells them from all others.
    for (const [term, weights] of task.terms) {
      const number = this.vocabulary.numberOf(termKey(Field.body, term))
      this.weights[number] = weights
      this.rarities[number] = rarityOf.get(term) ?? 1
    }
  }

  /** For where the rest of an issue would cost more time than it tells. */
  ofTitle(): TaskMatcher {
    return (this.forTitle ??= this.narrowedToTitle())
  }

  private narrowedToTitle(): TaskMatcher {
    const terms = new Map([...this.task.terms].filter(([, { title }]) => title > 0))
    if (!this.task.long || terms.size === 0) return this
    return new TaskMatcher({ ...this.task, terms, phrases: new Phrases('', '') }, this.rarityOf)
  }

  scan(lines: readonly string[]): LineTerms {
    const found = new IntList()
    const scratch = new IntList()
    const starts = new Int32Array(lines.length + 1)
    const lengths = new Int32Array(lines.length + 1)
    const count = this.weights.length
    const whole = joinLines(lines)
    for (let line = 0, offset = 0; line < lines.length; offset += lines[line++]!.length + 1) {
      scratch.length = 0
      const text = lines[line]!
      if (count > 0 && (this.sieve?.test(text) ?? true))
        this.vocabulary.scan(whole, offset, offset + text.length, scratch)
      for (let at = 0; at < scratch.length; at++) if (scratch.values[at]! < count) found.push(scratch.values[at]!)
      starts[line + 1] = found.length
      lengths[line + 1] = lengths[line]! + Math.ceil(text.trimStart().length / CHARACTERS_PER_TERM)
    }
    return { terms: found.view(), starts, lengths }
  }
}

/** Stemming keeps a word's beginning, all but the last letter of its stem at least. */
function sieveOf(terms: readonly string[]): RegExp | undefined {
  if (terms.length > MOST_SIEVED_TERMS || !terms.every((term) => /^\w+$/.test(term))) return undefined
  const beginnings = terms.map((term) => term.slice(0, Math.max(Math.min(term.length - 1, 4), 2)))
  return new RegExp([...new Set(beginnings)].join('|'), 'i')
}
