import { RepoContextError } from './errors.js'
import { estimateTokens } from './receipt.js'

export const TOKENIZERS = ['bytes', 'o200k'] as const

export type Tokenizer = (typeof TOKENIZERS)[number]

/** Under a budget of fewer tokens, the room goes to the answer and not to suggestions. */
export const LEAST_FOR_NEXT = 300

/** A ceiling on everything printed. */
export class Budget<Result> {
  private constructor(
    readonly tokens: number,
    readonly measure: (result: Result) => number,
  ) {}

  /** `render` gives the exact output of a result, in the format that was asked for. */
  static async of<Result>(
    tokens: number,
    tokenizer: Tokenizer,
    render: (result: Result) => string,
  ): Promise<Budget<Result>> {
    const count = tokenizer === 'o200k' ? (await import('./o200k.js')).o200kCounter() : estimateTokens
    return new Budget(tokens, (result) => count(render(result)))
  }

  fits(result: Result): boolean {
    return this.measure(result) <= this.tokens
  }

  /** The same way of counting, under a lower ceiling. */
  narrowed(tokens: number): Budget<Result> {
    return new Budget(Math.min(Math.floor(tokens), this.tokens), this.measure)
  }

  /** For drafts that are turned into a result before they are printed. */
  through<Draft>(present: (draft: Draft) => Result): Budget<Draft> {
    return new Budget(this.tokens, (draft) => this.measure(present(draft)))
  }

  /** Also turns down whatever `accepts` does. */
  also(accepts: (result: Result) => boolean): Budget<Result> {
    return new Budget(this.tokens, (result) => (accepts(result) ? this.measure(result) : Infinity))
  }

  /** How many of `most` things fit, or 0. It starts small, so that things far past the budget are never looked at. */
  mostFitting(most: number, resultWith: (count: number) => Result): number {
    let bound = Math.min(8, most)
    while (bound < most && this.fits(resultWith(bound))) bound = Math.min(2 * bound, most)
    return bound - this.firstFitting(bound + 1, (fewer) => resultWith(bound - fewer))
  }

  /** Of `count` results that get ever smaller, the position of the first that fits; else of the last. */
  firstFitting(count: number, resultAt: (position: number) => Result): number {
    let [low, high] = [0, count - 1]
    while (low < high) {
      const middle = (low + high) >> 1
      if (this.fits(resultAt(middle))) high = middle
      else low = middle + 1
    }
    return low
  }

  /** For the barest answer there is: if even that does not fit, its size is the minimum. */
  require(result: Result): Result {
    const minimum = this.measure(result)
    if (minimum <= this.tokens) return result
    throw new RepoContextError(
      'budget_too_small',
      `--budget is too small for even the barest answer: the minimum here is ${minimum}.`,
      `Pass --budget ${minimum} or more; a useful answer takes about 500.`,
    )
  }
}
