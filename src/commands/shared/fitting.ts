import { estimateTokens } from '../../output/receipt.js'

/** What a command without a budget may print, unless `--limit` asks for more. */
const USUAL_MOST_TOKENS = 5900

/** The result for the given limit, or else for the largest limit up to the usual one that keeps it short. */
export function withinUsualSize<Result>(
  resultOf: (limit: number) => Result,
  render: (result: Result) => string,
  limits: { given: number | undefined; usual: number },
): Result {
  if (limits.given !== undefined) return resultOf(limits.given)
  for (let limit = limits.usual; ; limit = Math.floor(limit * 0.7)) {
    const result = resultOf(limit)
    if (limit <= 1 || estimateTokens(render(result)) <= USUAL_MOST_TOKENS) return result
  }
}
