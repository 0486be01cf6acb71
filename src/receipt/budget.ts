import { RepoContextError } from './errors.js'
import { estimateTokens } from './receipt.js'

export const TOKENIZERS = ['bytes', 'o200k'] as const

export type Tokenizer = (typeof TOKENIZERS)[number]

/** A ceiling on everything printed. */
export class Budget<Result> {
  private constructor(
    readonly tokens: number,
    private readonly measure: (result: Result) => number,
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
      `--budget is too small for even an answer without files: the minimum here is ${minimum}.`,
      `Pass --budget ${minimum} or more; a useful answer takes about 500.`,
    )
  }
}
