import { firstAccepted, mostAccepted } from '../util/bisect.js'
import { RepoContextError } from './errors.js'
import { o200kEstimator } from './o200k-estimate.js'
import { estimateTokens } from './receipt.js'

export const TOKENIZERS = ['bytes', 'o200k'] as const

export type Tokenizer = (typeof TOKENIZERS)[number]

/** Under a budget of fewer tokens, the room goes to the answer and not to suggestions. */
export const LEAST_FOR_NEXT = 300

/** How far the o200k tokens of an answer may pass a budget that is counted in bytes: a tenth, less the estimate's error. */
const MOST_IN_O200K = 1.09

type Measure<Result> = (result: Result) => number

/** A ceiling on everything printed. */
export class Budget<Result> {
  private constructor(
    readonly tokens: number,
    readonly measure: Measure<Result>,
    /** A quicker measure, which never counts more than the exact one. */
    private readonly roughMeasure: Measure<Result>,
  ) {}

  /** `render` gives the exact output of a result, in the format that was asked for. */
  static async of<Result>(
    tokens: number,
    tokenizer: Tokenizer,
    render: (result: Result) => string,
  ): Promise<Budget<Result>> {
    if (tokenizer === 'o200k') {
      const count = (await import('./o200k.js')).o200kCounter()
      const measure: Measure<Result> = (result) => count(render(result))
      return new Budget(tokens, measure, measure)
    }
    // Numbers, hashes and some scripts take far more tokens than one for four bytes.
    const estimate = o200kEstimator()
    const count = (output: string): number =>
      Math.max(estimateTokens(output), Math.ceil(estimate(output) / MOST_IN_O200K))
    return new Budget(
      tokens,
      (result) => count(render(result)),
      (result) => estimateTokens(render(result)),
    )
  }

  /** Without the estimate of real tokens, which costs more than all else in the many drafts of an answer. */
  get rough(): Budget<Result> {
    return new Budget(this.tokens, this.roughMeasure, this.roughMeasure)
  }

  fits(result: Result): boolean {
    return this.measure(result) <= this.tokens
  }

  /** The same way of counting, under a lower ceiling. */
  narrowed(tokens: number): Budget<Result> {
    return new Budget(Math.min(Math.floor(tokens), this.tokens), this.measure, this.roughMeasure)
  }

  /** The same budget, for drafts that `present` turns into a result before they are printed. */
  through<Draft>(present: (draft: Draft) => Result): Budget<Draft> {
    return this.wrapped((measure) => (draft) => measure(present(draft)))
  }

  /** The same budget, which also turns down whatever `accepts` does. */
  also(accepts: (result: Result) => boolean): Budget<Result> {
    return this.wrapped((measure) => (result) => (accepts(result) ? measure(result) : Infinity))
  }

  /** How many of `most` things fit, or 0. */
  mostFitting(most: number, resultWith: (count: number) => Result): number {
    return mostAccepted(most, (count) => this.fits(resultWith(count)))
  }

  /** Of `count` results that get ever smaller, the position of the first that fits; else of the last. */
  firstFitting(count: number, resultAt: (position: number) => Result): number {
    return firstAccepted(count, (position) => this.fits(resultAt(position)))
  }

  /** For the barest answer there is: if even that does not fit, its size is the minimum. It is never refused on an estimate. */
  require(result: Result): Result {
    const minimum = this.roughMeasure(result)
    if (minimum <= this.tokens) return result
    throw new RepoContextError(
      'budget_too_small',
      `--budget is too small for even the barest answer: the minimum here is ${minimum}.`,
      `Pass --budget ${minimum} or more; a useful answer takes about 500.`,
    )
  }

  private wrapped<Other>(wrap: (measure: Measure<Result>) => Measure<Other>): Budget<Other> {
    return new Budget(this.tokens, wrap(this.measure), wrap(this.roughMeasure))
  }
}
